"""A real scheduler and real workers, each a process of its own on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial

import psutil
import pytest
from distributed import Client, get_task_stream

from bakenight.bots.policy import read_policy
from bakenight.games import GAMES
from bakenight.lab import runners
from bakenight.lab.report import Report, plan_report

PATIENCE = 180


@pytest.fixture
def cluster(tmp_path):
    """Its address, a client, and a function that starts a worker."""
    with ExitStack() as stack:

        def start(program, *words):
            module = f"distributed.cli.dask_{program}"
            flags = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", module, *flags, *words]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        note = tmp_path / "scheduler.json"
        start("scheduler", "--port", "0", "--scheduler-file", str(note))
        deadline = time.monotonic() + PATIENCE
        while not (note.exists() and note.read_text().rstrip().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        address = json.loads(note.read_text())["address"]
        client = stack.enter_context(Client(address, timeout=PATIENCE, set_as_default=False))
        options = ("--no-nanny", "--nthreads", "2", "--local-directory", str(tmp_path))
        yield address, client, lambda: start("worker", address, *options)


def report_by(runner):
    study = plan_report(GAMES["frenemy"].editions.shipped("standard"), games=400)
    study.run(runner, lambda done: None)
    return Report(study).to_dict()


def test_a_cluster_that_loses_a_worker_and_any_number_of_processes_agree_exactly(cluster):
    address, client, start_worker = cluster
    start_worker()
    start_worker()
    client.wait_for_workers(2, PATIENCE)
    doomed, _ = client.run(os.getpid).values()

    def work_or_die(work, job):
        result = work(job)
        if os.getpid() == doomed:
            psutil.Process().kill()
        return result

    with runners.open_runner(scheduler=address) as runner:
        on_cluster = report_by(lambda work, jobs: runner(partial(work_or_die, work), jobs))
    assert len(client.nthreads()) == 1
    assert on_cluster["complete"]
    assert on_cluster == report_by(runners.local(1)) == report_by(runners.local(2))


def test_an_address_where_no_scheduler_answers_is_named(cli, monkeypatch):
    monkeypatch.setattr(runners, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        ran = cli("report", "frenemy", "--scheduler", address)
    assert ran.code == 2
    assert f'No Dask scheduler answers at "{address}"' in ran.err


def test_a_policy_is_trained_on_a_cluster(cluster, cli, tmp_path):
    address, client, start_worker = cluster
    start_worker()
    client.wait_for_workers(1, PATIENCE)
    out, words = tmp_path / "mine.json", ["--players=3", "--minutes=0.001", "--games=2"]
    with get_task_stream(client) as tasks:
        cli(
            "train", "frenemy", f"--out={out}", f"--scheduler={address}", "--against=learnt", *words
        )
    assert tasks.data
    assert read_policy(out).made["games"] > 0

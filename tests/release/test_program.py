import pytest

from tests.release import program


@pytest.mark.parametrize("part", program.PARTS)
def test_a_program_written_against_the_release_still_runs(part, tmp_path):
    part(tmp_path)

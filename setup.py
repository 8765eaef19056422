"""Compiles each module that has a .pxd beside it: all of them, or none.

BAKENIGHT_BUILD=plain skips compiling. BAKENIGHT_BUILD=checked makes any index outside an
array, or any signed overflow, stop the process (GCC and Clang).
"""

import multiprocessing
import os
import re
import runpy
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MODE = os.environ.get("BAKENIGHT_BUILD", "")
PACKAGE = Path("src/bakenight")
STAMP = runpy.run_path(str(PACKAGE / "core/stamp.py"))
# A constant as Cython declares it, or as an earlier build has folded it.
CONSTANT = re.compile(
    r"^(static ((?:unsigned )?int) (__pyx_v_\w+?_([A-Z][A-Z_]*))(?:;|_copy;\n#define .*))$",
    re.MULTILINE,
)
CHECKS = "bounds,signed-integer-overflow"
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}


def fold_constants(module: Extension) -> None:
    """Lets the C compiler see the values of the names that a module imports from `codes.py`
    and `limits.py`.

    Cython makes each a variable that is set on import, which stops loops being unrolled and
    divisions simplified. C of a shape that this does not know is left as it is.
    """
    folder = PACKAGE.parent.joinpath(*module.name.split(".")[:-1])
    values = {}
    for path in {PACKAGE / "core/codes.py", PACKAGE / "core/limits.py", folder / "codes.py"}:
        values |= runpy.run_path(str(path)) if path.exists() else {}
    source = Path(module.sources[0])
    before = code = source.read_text(encoding="utf-8")
    for declaration, kind, variable, name in CONSTANT.findall(code):
        if name in values:
            code = re.sub(rf"(?<=&){variable}\b|\b{variable}(?= = )", f"{variable}_copy", code)
            folded = f"static {kind} {variable}_copy;\n#define {variable} (({kind}) {values[name]})"
            code = code.replace(declaration, folded)
    if code != before:
        source.write_text(code, encoding="utf-8")


def extensions() -> list[Extension]:
    if MODE == "plain":
        return []
    from Cython.Build import cythonize

    sources = [header.with_suffix(".py") for header in sorted(PACKAGE.rglob("*.pxd"))]
    modules = cythonize(
        [
            Extension(".".join(source.with_suffix("").parts[1:]), [source.as_posix()])
            for source in sources
        ],
        build_dir="build/c",
        include_path=["src"],
        compiler_directives=DIRECTIVES,
        quiet=True,
        # Workers that are not forked would run this file again.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
    )
    for module in modules:
        fold_constants(module)
        module.optional = True  # cythonize() does not pass this on
    return modules


class AllOrNothing(build_ext):
    """Compiled modules call each other in C, so a partial build would fail on import."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self) -> None:
        if self.compiler.compiler_type == "unix":
            # Python's own flags allow for signed overflow, which the rules never have.
            flags = ["-O3", "-fno-wrapv", "-fstrict-overflow", "-g0"]
            if MODE == "checked":
                flags = ["-O0", "-g0", "-fno-wrapv", f"-fsanitize={CHECKS}"]
                flags += ["-fsanitize-undefined-trap-on-error"]
            for module in self.extensions:
                module.extra_compile_args = flags
        super().build_extensions()

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:  # each platform has its own way to lack a compiler
            print(f"Compiling failed: {error}", file=sys.stderr)
        files = [Path(self.get_ext_filename(module.name)) for module in self.extensions]
        homes = [Path(self.build_lib), *([PACKAGE.parent] if self.inplace else [])]
        if all((homes[0] / file).exists() for file in files):
            STAMP["write_stamp"](PACKAGE, homes[-1] / PACKAGE.name)
            return
        print("No working C compiler: Bake Night will run uncompiled.", file=sys.stderr)
        for home in homes:
            for file in files:
                (home / file).unlink(missing_ok=True)
        self.extensions = []


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})

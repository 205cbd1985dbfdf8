"""Prints descent's timings as Markdown tables. Run it through .ci/bench."""

import fcntl
import json
import os
import pty
import re
import struct
import subprocess
import sys
import tempfile
import termios
import time
import timeit
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

scratch = tempfile.TemporaryDirectory()
folder = Path(scratch.name)
descent = str(folder / "descent")


def output(*command: str, env: dict[str, str] | None = None) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True, env=env).stdout


def table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in [heading, ["---"] * len(heading), *rows]:
        print("|", " | ".join(row), "|")
    print(flush=True)


def span(seconds: float) -> str:
    seconds = float(f"{seconds:.2g}")
    unit, name = next((u, n) for u, n in [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")] if seconds >= u or n == "ns")
    return f"{seconds / unit:g} {name}"


def beside(jobs: Sequence[tuple[str, float, dict[str, float]]]) -> None:
    """One row a job, against the fastest of its peers."""
    rows = []
    for job, ours, times in jobs:
        peer = min(times, key=lambda name: times[name])
        ratio = times[peer] / ours
        rows.append([job, span(ours), peer, span(times[peer]), f"{ratio:.{int(ratio < 10)}f}×"])
    table(["Job", "descent", "Fastest peer", "Its time", "Ratio"], rows)


def csv(rows: int, features: int) -> str:
    """A file of six-decimal numbers. Past a million rows, they repeat."""
    path = folder / f"{rows}x{features}.csv"
    if not path.exists():
        random = np.random.default_rng(2)
        X = random.normal(size=(min(rows, 1_000_000), features))
        np.savetxt(path, np.column_stack([X, X.sum(axis=1) + random.normal(size=len(X))]), fmt="%.6f", delimiter=",")
        body = path.read_bytes()
        with path.open("wb") as file:
            file.write((",".join(f"x{j}" for j in range(features)) + ",y\n").encode())
            file.writelines([body] * (rows // len(X)))
    return str(path)


def xlsx(rows: int, features: int) -> str:
    path = str(folder / f"{rows}x{features}.xlsx")
    pd.read_csv(csv(rows, features)).to_excel(path, index=False, engine="openpyxl")
    return path


def keep_best(best: dict[str, float], times: dict[str, float]) -> None:
    for job, seconds in times.items():
        best[job] = min(best.get(job, np.inf), seconds)


def benchmarks(package: str, pattern: str, length: str, runs: int = 3) -> dict[str, float]:
    """The best run of each Go benchmark, in seconds."""
    seconds: dict[str, float] = {}
    printed = output("go", "test", package, "-run", "^$", "-bench", pattern, "-benchtime", length, "-count", str(runs))
    for name, nanoseconds in re.findall(r"^Benchmark(\S+)-\d+\s+\d+\s+([\d.]+) ns", printed, re.M):
        keep_best(seconds, {name: float(nanoseconds) * 1e-9})
    return seconds


def command(*args: str, repeat: int = 3) -> tuple[float, str]:
    """The best wall time of a whole process, and its peak memory."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        done = subprocess.run(["/usr/bin/time", "-f", "%M", descent, *args], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        times.append(time.perf_counter() - start)
    return min(times), f"{int(done.stderr.split()[-1]) * 1024 / 1e6:.0f} MB"


def explorer(*args: str) -> tuple[float, float]:
    """The time to the first frame, and then the CPU seconds used in two seconds of pause."""
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 36, 120, 0, 0))
    start, seen = time.perf_counter(), b""
    with subprocess.Popen([descent, *args], stdin=slave, stdout=slave, stderr=slave, env=os.environ | {"TERM": "xterm-256color"}) as process:
        while b"quit" not in seen:
            seen += os.read(master, 1 << 16)
        elapsed = time.perf_counter() - start

        def used() -> float:
            return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{process.pid}/task").glob("*/schedstat")) * 1e-9

        time.sleep(1)
        before = used()
        time.sleep(2)
        idle = used() - before
        process.terminate()
    return elapsed, idle


def python_peers(path: str, theta: Sequence[float], kernel: dict[str, str]) -> dict[str, float]:
    """Each job's time on one OpenBLAS kernel, or nothing if that cannot run here or gives a wrong θ."""
    plain = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
    try:
        run = json.loads(output(sys.executable, str(Path(__file__).with_name("peers.py")), path, env=plain | kernel))
    except subprocess.CalledProcessError:
        return {}
    return run if np.allclose(run.pop("theta"), theta, rtol=1e-8) else {}


def octave_step(rows: int, features: int, steps: int) -> float:
    return float(output("octave", "--no-init-file", "--quiet", "--eval", f"""
        m = {rows}; X = [ones(m, 1), randn(m, {features})]; y = randn(m, 1); theta = zeros({features} + 1, 1); J = zeros({steps}, 1);
        tic; for k = 1:{steps}; e = X * theta - y; J(k) = e' * e / (2 * m); theta -= 1e-6 / m * (X' * e); end; disp(toc / {steps})"""))


def r_file(path: str) -> float:
    return float(output("Rscript", "-e", f"""
        library(data.table); setDTthreads(0)
        fit <- function() {{ d <- as.matrix(fread("{path}")); .lm.fit(cbind(1, d[, -ncol(d)]), d[, ncol(d)]) }}
        cat(min(replicate(3, system.time(fit())[["elapsed"]])))"""))


def peers() -> None:
    path = csv(1_000_000, 10)
    solve = ["fit", path, "--solver", "normal", "--json"]
    theta = json.loads(output(descent, *solve))["theta"]
    # Three rounds in turn, so that a busy spell of the machine cannot fall on one side alone.
    ours: dict[str, float] = {}
    python: dict[str, float] = {}
    r = np.inf
    for kernel in [{}, {"OPENBLAS_CORETYPE": "Haswell"}, {"OPENBLAS_CORETYPE": "SkylakeX"}]:
        keep_best(ours, benchmarks("./engine", "Step|SGD|Local", "0.3s") | {"file": command(*solve)[0]})
        keep_best(python, python_peers(path, theta, kernel))
        r = min(r, r_file(path))

    def step(parameters: int, rows: int, steps: int) -> dict[str, float]:
        return {"NumPy, given XᵀX": python[f"step {parameters}"], "NumPy": python[f"textbook {parameters}"],
                "Octave": octave_step(rows, parameters - 1, steps)}

    beside([
        ("A step, 2 parameters", ours["Step/2_parameters"], step(2, 50, 50_000)),
        ("A step, 11 parameters", ours["Step/11_parameters"], step(11, 1_000_000, 10)),
        ("CSV of 1,000,000 × 11 to exact θ", ours["file"], {"pandas, `lstsq`": python["file"], "R, `fread`, `.lm.fit`": r}),
        ("First pass of `sgd`, 1,000,000 × 10", ours["SGDPass/first"], {"scikit-learn": python["sgd"]}),
        ("A later pass", ours["SGDPass/later"], {"scikit-learn": python["sgd"]}),
        ("Local curve, 200 points, 100,000 rows", ours["LocalCurve"], {"NumPy": python["local"]}),
        ("200 local predictions, 200,000 × 1", ours["LocalPredictions/1"], {"NumPy": python["predictions 1"]}),
        ("200 local predictions, 200,000 × 3", ours["LocalPredictions/3"], {"NumPy": python["predictions 3"]}),
    ])


def classifiers() -> None:
    script = str(Path(__file__).with_name("classifiers.py"))
    ours: dict[str, float] = {}
    theirs: dict[str, float] = {}
    for _ in range(3):
        keep_best(ours, benchmarks("./engine", "Logistic|Softmax|Lasso", "0.1s"))
        keep_best(theirs, json.loads(output(os.environ["PEERS_PYTHON"], script)))
    jax = "JAX, `jit` and `scan`"
    exact = {f"scikit-learn, `{name}`": theirs[name] for name in ["lbfgs", "newton-cg", "newton-cholesky"] if name in theirs}
    beside([("A logistic step, 1,000,000 × 10", ours["Logistic/step"], {jax: theirs["step"]}),
            ("Its exact θ", ours["Logistic/exact"], exact),
            ("A softmax step, 4 classes, 300,000 × 10", ours["Softmax"], {jax: theirs["softmax"]}),
            ("The lasso's exact θ, 1,000,000 × 10", ours["Lasso"], {"scikit-learn": theirs["lasso"]})])


def networks() -> None:
    """The two sides take turns. On a shared machine the best round and the median one are far apart, so both show."""
    script = str(Path(__file__).with_name("networks.py"))
    rounds = [(benchmarks("./engine", "Network", "2000x", runs=6),  # as JAX is timed
               json.loads(output(os.environ["PEERS_PYTHON"], script))) for _ in range(21)]
    rows = []
    for shape, count in [("2-4-2-1", 10), ("2-8-8-1", 250), ("10-32-32-1", 256)]:
        row = [f"{shape}, {count} rows"]
        for pick in [np.min, np.median]:
            ours, theirs = pick([(go["Network/" + shape], jax[shape]) for go, jax in rounds], axis=0)
            row += [span(ours), span(theirs), f"{theirs / ours:.1f}×"]
        rows.append(row)
    table(["A network's step", "descent, best", "JAX", "Ratio", "descent, median", "JAX", "Ratio"], rows)


def workbook() -> None:
    path = xlsx(50_000, 10)
    ours, theirs = np.inf, np.inf
    for _ in range(3):
        ours = min(ours, command("fit", path, "--solver", "normal")[0])
        theirs = min(theirs, timeit.timeit(lambda: pd.read_excel(path), number=1))
    beside([("`.xlsx` of 50,000 × 11", ours, {"pandas, `read_excel`": theirs})])


def screens() -> None:
    key_times, frame_times = benchmarks("./tui", "^BenchmarkKey$", "10x"), benchmarks("./tui", "^BenchmarkFrame$", "100x")

    def pairs(times: dict[str, float], kind: str) -> list[tuple[str, float, float]]:
        return [(name.split("/", 2)[2], t, times[name.replace("small", "large")])
                for name, t in times.items() if f"/small{kind}/" in name]

    for kind, sizes in [("", ["50 rows, step 100", "1,000,000 rows, step 10,000,000"]),
                        ("_classes", ["Logistic, 2,000 × 10", "1,000,000 × 10"])]:
        keys = sorted(pairs(key_times, kind), key=lambda key: key[2] / key[1])
        rows = [(f"Frame: {name}", a, b) for name, a, b in pairs(frame_times, kind)]
        for title, (name, a, b) in [("Median key", keys[len(keys) // 2]), ("Worst ratio", keys[-1]),
                                    ("Slowest key", max(keys, key=lambda key: key[2]))]:
            rows.append((f"{title}: `{name[2:]}` on screen {name[0]}", a, b))
        table(["At 120×36", *sizes, "Ratio"], [[n, span(a), span(b), f"{b / a:.1f}×"] for n, a, b in rows])

    frames = benchmarks("./tui", "NetworkFrame", "50x")
    table(["A network's frame", *(f"Screen {screen}" for screen in "1237")],
          [[title, *(span(frames[f"NetworkFrame/{name}/{screen}"]) for screen in "1237")]
           for name, title in [("circle", "`circle`"), ("spiral", "`spiral`"), ("32,32", "2-32-32-1"),
                               ("largest", "2-97-97-1"), ("million", "10-8-1, 1,000,000 rows")]])


def commands() -> None:
    inputs = [(csv(50, 1), 1), (csv(1_000_000, 10), 10)]
    rows = []
    for line in ["fit", "compare", "local --predict {x}", "check --theta {x},1 --alpha 0.1 --iters 100", "plot --view contour",
                 "plot --view surface --force -o {folder}/a.png", "plot --view local", "plot --view validation", "plot --view cost --force -o {folder}/a.gif", "export --to numpy"]:
        times = [command(*line.format(x=",".join(["1"] * n), folder=folder).split(), path)[0] for path, n in inputs]
        rows.append([f"`{line.split(' --force')[0].split(' --theta')[0].split(' --predict')[0]}`" + " to PNG" * ("png" in line) + " to GIF" * ("gif" in line), *map(span, times)])
    opened = [explorer(path) for path, _ in inputs]
    rows += [["Start to first frame", *(span(first) for first, _ in opened)], ["CPU in 2 s of pause", *(span(idle) if idle else "none" for _, idle in opened)]]
    table(["Whole process", "50 × 2", "1,000,000 × 11"], rows)

    large = [("1,000,000 rows × 11", [inputs[1][0]]), ("10,000,000 rows × 11", [csv(10_000_000, 10)]),
             ("500 parameters, 5,000 rows", [csv(5000, 499)]), ("10,000,000 steps on `heights`", ["heights", "--iters", "1e7"])]
    table(["`descent fit`", "Time", "Peak memory"], [[name, span(t), memory] for name, args in large for t, memory in [command("fit", *args)]])


output("go", "build", "-o", descent, ".")
for section in [peers, classifiers, networks, workbook, screens, commands]:
    if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
        section()

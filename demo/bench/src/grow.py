"""usage: grow.py GAME OUT COPIES own|shared

Writes one Unity project that holds copies of a game's assets, each copy with guids of its own.
With `own`, each copy has its own classes too. With `shared`, all use the first copy's scripts.
"""
import pathlib
import re
import sys

game, out, copies, shares = pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]), int(sys.argv[3]), sys.argv[4] == "shared"
assets = min(game.rglob("Assets"), key=lambda path: len(path.parts))
files = {path.relative_to(assets): path.read_bytes() for path in assets.rglob("*") if path.is_file()}
GUID = re.compile(rb"\b[0-9a-f]{32}\b")


def is_script(path):
    return path.name.endswith((".cs", ".cs.meta"))


guids = {guid for path, text in files.items() if path.suffix == ".meta" and not (shares and is_script(path))
         for guid in GUID.findall(text)[:1]}
types = {name for path, text in files.items() if path.suffix == ".cs"
         for name in re.findall(rb"\b(?:class|struct|interface|enum) +([A-Z]\w*)", text)}

for copy in range(copies):
    def new_guid(found):
        return b"%02x" % (copy + 1) + found[0][2:] if found[0] in guids else found[0]

    def new_name(found):
        return found[0] + b"%d" % copy if found[0] in types else found[0]

    for path, text in files.items():
        if is_script(path) and shares and copy > 0:
            continue
        if is_script(path):
            path = path.with_name(re.sub(rb"^\w+", new_name, path.name.encode()).decode())
        text = re.sub(rb'"[^"\n]*"|\w+', new_name, text) if path.suffix == ".cs" else GUID.sub(new_guid, text)
        target = out / "Assets" / f"Part{copy}" / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(text)

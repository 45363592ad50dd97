"""Joins scripts into one file, so that they cost a browser one request.

Each joined module becomes a function that runs when the module is first asked for, and only once.
The modules of the first table go into `JOINED`. A script that imports one of them takes it from
there, and the module's own address answers with a line that passes its exports on.

Scripts are read by their lines, as Prettier lays them out. A test parses the result to check it.
"""

import json
import posixpath
import re
from collections.abc import Collection, Mapping

import rjsmin

JOINED = "js/joined.js"

_STATIC_IMPORT = re.compile(r'^(?:import|export|\})[^"\n(]*"(\.[^"]+\.js)";$', re.MULTILINE)
_PLAIN_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[^"]+\.js)";', re.MULTILINE)
_EXPORTED_DECLARATION = re.compile(
    r"^export ((?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE
)
_EXPORTED_LIST = re.compile(r"^export \{(?![^}]* as )([^}]*)\};", re.MULTILINE)
_IMPORT_OR_EXPORT = re.compile(r"^(?:import|export) .*", re.MULTILINE)

# This follows `$modules`, whose keys are paths from the joined file.
_LOADER = rjsmin.jsmin("""
const $urlOf = (path) => new URL(path, import.meta.url).href;
const $paths = new Map(Object.keys($modules).map((path) => [$urlOf(path), path]));
const $exports = new Map();
const $importAt = async (url) => ($paths.has(url) ? $load($paths.get(url)) : import(url));
export function $load(path) {
  if (!$exports.has(path)) {
    const url = $urlOf(path);
    $exports.set(path, $modules[path](url, (other) => $importAt(new URL(other, url).href)));
  }
  return $exports.get(path);
}
""")


class Scripts:
    """The source of every script by its name, and the forms in which one can be published."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = sources

    def with_imports(self, *entries: str) -> list[str]:
        """These modules and all that they import statically. Earlier entries' come first."""
        found: dict[str, None] = {}

        def visit(name: str) -> None:
            if name not in found:
                found[name] = None
                for path in _STATIC_IMPORT.findall(self._sources[name]):
                    visit(_resolve(name, path))

        for entry in entries:
            visit(entry)
        return list(found)

    def joined(self, names: Collection[str], home: str = JOINED) -> str:
        """One file, to be published at `home`. `names` must include all that they import."""
        functions = []
        for name in names:
            body, exports = _without_exports(name, self._with_loads(name, names, home))
            # Minifying first leaves no comment that could be mistaken for code.
            body = re.sub(r"\bimport\(", "$import(", rjsmin.jsmin(body))
            body = body.replace("import.meta.url", "$url")
            functions.append(f"{_path(home, name)}:($url,$import)=>{{{body};return{exports}}},\n")
        # Each module starts a line, so that the place of an error still tells which it was in.
        return f"const $modules={{\n{''.join(functions)}}};{_LOADER}"

    def standalone(self, entry: str) -> str:
        """A script that shares no module with another, with all that it imports."""
        return f"{self.joined(self.with_imports(entry), entry)}$load({_path(entry, entry)});"

    def beside_joined(self, name: str, joined: Collection[str]) -> str:
        """A script as it is published when these modules are in `JOINED`."""
        if name in joined:
            _, exports = _without_exports(name, self._with_loads(name, joined, JOINED))
            code = f"export const {exports} = $load({_path(JOINED, name)});"
        else:
            code = self._with_loads(name, joined, JOINED)
        if code != self._sources[name]:
            code = f"import {{ $load }} from {_path(name, JOINED)};\n{code}"
        return str(rjsmin.jsmin(code))

    def _with_loads(self, name: str, joined: Collection[str], home: str) -> str:
        """Turn each import of a joined module into a call of `$load`."""

        def load(statement: re.Match[str]) -> str:
            names, target = statement[1] or "", _resolve(name, statement[2])
            if target not in joined:
                return statement[0]
            return f"const {{{names.replace(' as ', ': ')}}} = $load({_path(home, target)});"

        return _PLAIN_IMPORT.sub(load, self._sources[name])


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(importer, "..", path))


def _path(importer: str, name: str) -> str:
    """The way from one script to another, as a string in JavaScript."""
    path = posixpath.relpath(name, posixpath.dirname(importer))
    return json.dumps(path if path.startswith("../") else f"./{path}")


def _without_exports(name: str, code: str) -> tuple[str, str]:
    """A module's code as plain statements, and its exports as an object of their names."""
    names = [declared for _, declared in _EXPORTED_DECLARATION.findall(code)]
    names += re.findall(r"[\w$]+", ",".join(_EXPORTED_LIST.findall(code)))
    code = _EXPORTED_LIST.sub("", _EXPORTED_DECLARATION.sub(r"\1", code))
    if other := _IMPORT_OR_EXPORT.search(code):
        raise ValueError(
            f"web/{name} is joined with other scripts, so it may only import names, and export "
            f"constants, functions and classes. It has: {other[0]}"
        )
    return code, f"{{{','.join(names)}}}"

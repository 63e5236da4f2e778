"""Runs what tw_prepare.py compiled. It imports only modules that are loaded already or built in."""

import builtins
import gc
import marshal
import sys
from time import perf_counter_ns

if sys.platform == "win32":
    import os as system
else:
    import posix as system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import CodeType
    from typing import Any

    # Its name, its signature, and for each parameter whether each level of it is a tuple.
    Entry = tuple[str, str, list[list[bool]]]
    # The entry's name, whether to send the arguments back, and the arguments.
    Call = tuple[str, bool, list[object]]

# A solution may replace any built-in, so the driver keeps its own.
globals().update({name: value for name, value in vars(builtins).items() if name[0] != "_"})

# Enough for a million calls, yet endless recursion ends before the usual memory limit.
RECURSION_LIMIT = 1_100_000
MAX_DEPTH = 32
# The exit status of a forked session that gave its reply.
REPLIED = 99
# The largest stack that Python gives a thread on Windows.
MOST_WINDOWS_STACK = 255 << 20

LINKS = ("left", "right", "next", "random", "neighbors", "children")
USUAL_LINKS = {"ListNode": ["next"], "TreeNode": ["left", "right"]}
LISTS_OF_LINKS = ("neighbors", "children")

# The nodes of this session, by the judge's numbers.
given: "dict[int, Any]" = {}
# LeetCode takes a set, a view or a generator for a list.
takes_iterables = False


class LateSite:
    """Looks among the installed packages, once a module has been found nowhere else."""

    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        if path is not None:
            return None
        sys.meta_path.remove(self)
        import importlib.util
        import site

        site.main()
        return importlib.util.find_spec(name)


def build(heading: str, rows: object) -> object:
    assert isinstance(rows, list)
    name, *fields = heading.split()
    kind = vars(sys.modules["solution"])[name]
    for number, value, *_ in rows:
        if number not in given:
            try:
                given[number] = kind(value)
            except TypeError:
                given[number] = kind.__new__(kind)
    nodes = [None, *(given[row[0]] for row in rows)]
    for number, value, *links in rows:
        given[number].val = value
        targets = [nodes[link] for link in links]
        for field, target in zip(fields, [targets] if fields[0] in LISTS_OF_LINKS else targets):
            setattr(given[number], field, target)
    return nodes[1]


def rows_of(root: object, fields: "list[str]") -> "list[list[object]]":
    numbers = {id(node): number for number, node in given.items()}
    nodes, positions, rows = [root], {id(None): 0, id(root): 1}, []
    for node in nodes:
        row = [numbers.get(id(node), 0), getattr(node, "val", None)]
        for field in fields:
            held = getattr(node, field, None)
            for link in (held or []) if field in LISTS_OF_LINKS else [held]:
                if id(link) not in positions:
                    nodes.append(link)
                    positions[id(link)] = len(nodes)
                row.append(positions[id(link)])
        rows.append(row)
    return rows


def take(data: bytes, at: int) -> "tuple[object, int]":
    """The value that starts at `at`, and where the next one does."""
    end = data.index(10, at)
    tag, payload, at = data[at], data[at + 2 : end], end + 1
    if tag == ord("i"):
        return int(payload), at
    if tag == ord("f"):
        return float(payload), at
    if tag == ord("b"):
        return payload == b"1", at
    if tag == ord("n"):
        return None, at
    if tag == ord("g"):
        rows, at = take(data, at)
        return build(payload.decode(), rows), at
    if tag == ord("s"):
        end = at + int(payload)
        return data[at:end].decode(), end + 1
    items = []
    for _ in range(int(payload)):
        item, at = take(data, at)
        items.append(item)
    return items, at


def with_tuples(value: object, levels: "list[bool]") -> object:
    if not isinstance(value, list) or True not in levels:
        return value
    items = [with_tuples(item, levels[1:]) for item in value]
    return tuple(items) if levels[0] else items


def is_listable(value: object) -> bool:
    return hasattr(value, "__iter__") and not isinstance(value, (dict, bytes, type))


def put(value: object, out: "list[bytes]", depth: int) -> None:
    if value is None:
        out.append(b"n 0\n")
    elif isinstance(value, bool):
        out.append(b"b %d\n" % value)
    elif isinstance(value, int):
        out.append(b"i %d\n" % value)
    elif isinstance(value, float):
        out.append(b"f %r\n" % float(value))
    elif isinstance(value, str):
        text = value.encode("utf-8", "surrogatepass")
        out.append(b"s %d\n%b\n" % (len(text), text))
    elif isinstance(value, (list, tuple)) and depth < MAX_DEPTH:
        out.append(b"l %d\n" % len(value))
        for item in value:
            put(item, out, depth + 1)
    elif hasattr(value, "val") and depth < MAX_DEPTH:
        fields = USUAL_LINKS.get(type(value).__name__) or [it for it in LINKS if hasattr(value, it)]
        out.append(b"g %b\n" % " ".join(fields).encode())
        put(rows_of(value, fields), out, MAX_DEPTH - 2)
    elif hasattr(value, "tolist") and depth < MAX_DEPTH:
        put(value.tolist(), out, depth + 1)
    elif takes_iterables and is_listable(value) and depth < MAX_DEPTH:
        put(list(value), out, depth + 1)  # type: ignore[call-overload]
    else:
        text = repr(value)[:200].encode("utf-8", "replace")
        out.append(b"x %d\n%b\n" % (len(text), text))


def variable(name: str) -> "str | bytes":
    if sys.platform == "win32":
        return system.environ.get(name, "")
    return system.environ.get(name.encode(), b"")


def send(replies: int, reply: bytes) -> None:
    while reply:
        reply = reply[system.write(replies, reply) :]


def answer(names: "dict[str, Any]", owner: str, calls: "list[Call]") -> bytes:
    out: list[bytes] = []
    receiver = names[owner]() if owner and calls[0][0] != "new" else None
    for name, sends_back, arguments in calls:
        function = names[owner or name] if receiver is None else getattr(receiver, name)
        started = perf_counter_ns()
        result = function(*arguments)
        out.append(b"t %d\n" % (perf_counter_ns() - started))
        if name == "new":
            receiver, result = result, None
        put(result, out, 0)
        if sends_back:
            put(arguments, out, 0)
    return b"".join(out)


def take_number(data: bytes, at: int) -> "tuple[int, int]":
    end = data.index(10, at)
    return int(data[at + 2 : end]), end + 1


def take_session(request: bytes, at: int, entries: "list[Entry]") -> "tuple[list[Call], int]":
    count, at = take_number(request, request.index(10, at) + 1)
    calls = []
    given.clear()
    for _ in range(count):
        entry, at = take_number(request, at)
        sends_back, at = take_number(request, at)
        arguments, at = take(request, at)
        assert isinstance(arguments, list)
        name, _signature, tuples = entries[entry]
        for index, levels in enumerate(tuples[: len(arguments)]):
            arguments[index] = with_tuples(arguments[index], levels)
        calls.append((name, sends_back == 1, arguments))
    return calls, at + 1


def load(code: "CodeType", name: str, folder: str) -> "dict[str, Any]":
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = sys.argv[0] = f"{folder}/{code.co_filename}"
    exec(code, module.__dict__)
    return module.__dict__


def forget_modules_in(folder: str) -> None:
    for name, module in list(sys.modules.items()):
        if name != "__main__" and str(getattr(module, "__file__", "")).startswith(folder):
            del sys.modules[name]


def serve(code: "CodeType", folder: str, owner: str, entries: "list[Entry]") -> None:
    with open(variable("TW_REQUEST"), "rb") as requests:
        request = requests.read()
    appending = system.O_WRONLY | system.O_APPEND | getattr(system, "O_BINARY", 0)
    replies = system.open(variable("TW_REPLY"), appending)
    sessions, at = take_number(request, 0)
    if sessions == 0:
        send(replies, "\n\n".join(signature for _, signature, _ in entries).encode())
        return
    names = load(code, "solution", folder)
    if sessions == 1:
        calls, _ = take_session(request, at, entries)
        del request
        send(replies, answer(names, owner, calls))
        return
    if sys.platform == "win32":
        # There is no fork, so the user's modules are loaded anew for each session.
        for _ in range(sessions):
            calls, at = take_session(request, at, entries)
            send(replies, answer(names, owner, calls))
            forget_modules_in(folder)
            names = load(code, "solution", folder)
        return
    # A collection in a child would copy every page that holds an object.
    getattr(gc, "freeze", gc.collect)()
    for _ in range(sessions):
        # Parsed here, since the child pays for each page that it touches.
        calls, at = take_session(request, at, entries)
        child = system.fork()
        if child == 0:
            try:
                send(replies, answer(names, owner, calls))
                system._exit(REPLIED)
            finally:
                system._exit(1)
        if system.waitpid(child, 0)[1] != REPLIED << 8:
            sys.exit(1)


def use_streams_of_linux(folder: str) -> None:
    """Gives Windows a /dev/stdin, the case beside the source, and lines that end in LF."""
    import io

    real_open = vars(builtins)["open"]
    beside = folder.replace("\\", "/") + "/input.txt"

    def opening(file: object, *arguments: object, **options: object) -> object:
        name = str(file).replace("\\", "/")
        if name in ("/dev/stdin", beside):
            file = variable("TW_STDIN") or system.dup(0)
        elif name == "/dev/stdout":
            file = system.dup(1)
        return real_open(file, *arguments, **options)

    vars(builtins)["open"] = vars(io)["open"] = opening
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n")


def main_on_stack(size: int) -> None:
    """For systems where the first thread's stack is fixed when Python is linked."""
    import threading

    raised: list[BaseException] = []

    def guarded() -> None:
        try:
            main()
        except BaseException as error:
            raised.append(error)

    threading.stack_size(min(size, MOST_WINDOWS_STACK) if sys.platform == "win32" else size)
    thread = threading.Thread(target=guarded)
    thread.start()
    thread.join()
    if raised:
        raise raised[0]


def main() -> None:
    # Last, so that a neighbour named heapq.py does not take the place of the real one.
    folder = sys.path.pop(0)
    sys.path.append(folder)
    if sys.flags.no_site:
        sys.meta_path.append(LateSite())
        vars(builtins).update(exit=sys.exit, quit=sys.exit)
    if sys.platform == "win32":
        use_streams_of_linux(folder)
    sys.setrecursionlimit(RECURSION_LIMIT)
    if (3, 12) <= sys.version_info[:2] < (3, 14):
        # These versions cap recursion through C, whatever the limit. Without its C half,
        # lru_cache falls back on its Python one.
        vars(__import__("_functools")).pop("_lru_cache_wrapper", None)
        # `threading` or `site` may have loaded it with that half already.
        sys.modules.pop("functools", None)
    with open(f"{folder}/tw_code", "rb") as file:
        code, function = marshal.loads(file.read())
    if function is None:
        sys.modules["tw_driver"] = sys.modules["__main__"]
        load(code, "__main__", folder)
        return
    global takes_iterables
    owner, entries, takes_iterables = function
    serve(code, folder, owner, entries)
    # The solution may have closed or replaced it.
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.flush()
    if sys.stdout is not sys.__stdout__ and not getattr(sys.stdout, "closed", True):
        sys.stdout.flush()
    # Freeing a large table one object at a time is no part of the solution's work.
    system._exit(0)


if variable("TW_STACK_KIB"):
    main_on_stack(int(variable("TW_STACK_KIB")) << 10)
else:
    main()

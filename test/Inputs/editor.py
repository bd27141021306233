"""A Language Server Protocol client that behaves as an editor does."""

import json
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlparse


def uri_of(path):
    return Path(path).absolute().as_uri()


def path_of(uri):
    return Path(unquote(urlparse(uri).path))


def index_of(text, position):
    """From a line and a count of UTF-16 units to an index into text."""
    lines = text.split("\n")
    start = sum(len(line) + 1 for line in lines[: position["line"]])
    units = lines[position["line"]].encode("utf-16-le")
    return start + len(units[: 2 * position["character"]].decode("utf-16-le"))


class Editor:
    def __init__(self, *command, capabilities=None, initialize=True):
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.texts = {}
        self.versions = {}
        self.published = {}
        self.asked = []
        self.serial = 0
        if initialize:
            self.initialize(capabilities)

    def initialize(self, capabilities=None):
        self.info = self.request("initialize", processId=None, rootUri=None, capabilities=capabilities or {})
        self.notify("initialized")

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        header = self.server.stdout.readline()
        assert header.startswith(b"Content-Length:"), header
        self.server.stdout.readline()
        message = json.loads(self.server.stdout.read(int(header.split()[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        elif "method" in message:
            self.asked.append(message)
            self.send(id=message["id"], result=None)
        return message

    def notify(self, method, **params):
        self.send(method=method, params=params)

    def ask(self, method, **params):
        """Sends a request, and returns its id."""
        self.serial += 1
        self.send(id=self.serial, method=method, params=params)
        return self.serial

    def reply(self):
        while "method" in (message := self.receive()):
            pass
        return message

    def request(self, method, **params):
        self.ask(method, **params)
        reply = self.reply()
        assert reply["id"] == self.serial
        return reply["result"] if "result" in reply else reply["error"]

    def wait_for(self, path):
        """Waits until diagnostics come for the latest version of path."""
        uri = uri_of(path)
        self.published.pop(uri, None)
        while uri not in self.published or self.published[uri].get("version") != self.versions.get(uri):
            self.receive()
        return self.published[uri]["diagnostics"]

    def open(self, path, text=None):
        uri = uri_of(path)
        self.texts[uri] = self.text(uri) if text is None else text
        self.versions[uri] = 1
        document = {"uri": uri, "languageId": "cuda", "version": 1, "text": self.texts[uri]}
        self.notify("textDocument/didOpen", textDocument=document)
        return self.wait_for(path)

    def type(self, path, text):
        uri = uri_of(path)
        self.texts[uri] = text
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def change(self, path, text):
        self.type(path, text)
        return self.wait_for(path)

    def close(self, path):
        uri = uri_of(path)
        del self.texts[uri], self.versions[uri]
        self.notify("textDocument/didClose", textDocument={"uri": uri})
        return self.wait_for(path)

    def text(self, uri):
        return self.texts[uri] if uri in self.texts else path_of(uri).read_bytes().decode("utf-8-sig", "replace")

    def actions(self, path, line, only=()):
        """Lines count from 1."""
        cursor = {"line": line - 1, "character": 0}
        return self.request(
            "textDocument/codeAction",
            textDocument={"uri": uri_of(path)},
            range={"start": cursor, "end": cursor},
            context={"diagnostics": [], "only": list(only)},
        )

    def apply(self, action):
        """Makes the action's edits, saves them, and runs its command."""
        for uri, edits in action["edit"]["changes"].items():
            text = self.text(uri)
            spans = [(*(index_of(text, e["range"][end]) for end in ("start", "end")), e["newText"]) for e in edits]
            for start, end, new in sorted(spans, reverse=True):
                text = text[:start] + new + text[end:]
            path_of(uri).write_bytes(text.encode())
            if uri in self.texts:
                self.type(path_of(uri), text)
        if "command" in action:
            assert self.request("workspace/executeCommand", **action["command"]) is None

    def marked(self, path):
        """(line from 1, underlined text, check) for what path shows."""
        uri = uri_of(path)
        text = self.text(uri)
        return [
            (
                d["range"]["start"]["line"] + 1,
                text[index_of(text, d["range"]["start"]) : index_of(text, d["range"]["end"])],
                d["code"],
            )
            for d in self.published[uri]["diagnostics"]
        ]

    def quit(self):
        assert self.request("shutdown") is None
        self.notify("exit")
        assert self.server.wait() == 0

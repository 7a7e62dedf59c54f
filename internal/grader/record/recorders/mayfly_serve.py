"""Records a server, and saves whenever Mayfly asks. server.go describes how."""

import os
import sys
import threading

import mayfly_recorder


def answer(recorder: mayfly_recorder.Recorder, saved: int) -> None:
    while os.read(0, 1):
        try:
            recorder.save()
        except RuntimeError:  # one of the server's threads changed what was being listed
            recorder.save()
        os.write(saved, b".")


def main(program: str, log: str, variables: str) -> None:
    recorder = mayfly_recorder.start(program, log, variables == "true")
    saved = os.open(os.environ["MAYFLY_SAVED"], os.O_WRONLY | os.O_CREAT)
    threading.Thread(target=answer, args=(recorder, saved), daemon=True).start()
    mayfly_recorder.run(program, recorder, os.environ["MAYFLY_MODULE"].rpartition(".")[0])


main(*sys.argv[1:])

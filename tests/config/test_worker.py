from tests.benchmarks.harness import Wire
from tests.processes import wait_until

PUPPY = "We adopted a puppy from the shelter."


def test_a_document_acknowledged_before_kill_9_becomes_searchable(install):
    key = install.run("keys", "create", "--operator").stdout.strip()
    killed = install.serve()
    wire = Wire(killed.port)
    wire.call("/api/v1/dimensions", key, {"id": "killed"})
    wire.call("/api/v1/dimensions/killed/documents", key, {"text": PUPPY})
    killed.process.kill()

    wire = Wire(install.serve().port)
    wait_until(lambda: wire.call("/api/v1/dimensions/killed/status", key)[1]["pending_jobs"] == 0, 60)
    _, reply = wire.call("/api/v1/dimensions/killed/recall", key, {"query": "our new dog"})
    assert [result["text"] for result in reply["results"]] == [PUPPY]


def test_a_job_outlasts_a_missing_model_and_one_command_embeds(install, tmp_path):
    (tmp_path / "facts.csv").write_text("attribute,value\naddress,4 Oak Road\n")
    install.run("load", "facts.csv", "--dimension=waiting").check_returncode()

    failed = install.run("worker", "--until-done", WHENTRUE_EMBEDDER=str(tmp_path))
    assert failed.returncode == 1
    assert "needs tokenizer.json" in failed.stderr
    assert "Traceback" not in failed.stderr

    done = install.run("reembed")
    assert (done.returncode, done.stderr) == (0, "")
    assert install.run("worker", "--until-done", WHENTRUE_EMBEDDER=str(tmp_path)).returncode == 0

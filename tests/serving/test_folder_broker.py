from kombu import Connection
from kombu.utils.json import register_type

from conflict_checker.serving.folder_broker import Transport


def test_a_worker_never_sees_a_message_that_is_still_being_written(tmp_path):
    class Probe:
        """Looks into the folder, as a worker could, while its message is being turned into text."""

    seen = []
    register_type(Probe, "probe", lambda _: seen.extend(tmp_path.glob("*.msg")), lambda _: "arrived")
    folders = dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], str(tmp_path))

    with Connection(transport=Transport, transport_options=folders) as connection:
        queue = connection.SimpleQueue("steps")
        queue.put("look at step 1", headers={"probe": Probe()})
        message = queue.get_nowait()

    assert seen == []
    assert (message.payload, message.headers["probe"]) == ("look at step 1", "arrived")


def test_files_that_a_power_cut_left_empty_stop_no_worker(tmp_path):
    for name in ("0_lost.pages.msg", "pages.exchange"):
        (tmp_path / name).touch()
    folders = dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], str(tmp_path))

    with Connection(transport=Transport, transport_options=folders) as connection:
        queue = connection.SimpleQueue("pages")
        queue.put("look at step 1")
        assert queue.get_nowait().payload == "look at step 1"

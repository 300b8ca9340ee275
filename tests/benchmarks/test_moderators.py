from benchmarks.moderators.__main__ import unlike_sent
from benchmarks.moderators.drawings import FINDINGS


def test_a_decision_that_is_lost_doubled_or_unsent_is_named():
    made = {"reviewer": "ann", "decision": "confirm"}
    histories = {0: [made], 1: [], 2: [made, made], 3: [made]}
    items = [
        {"queue_id": key, "payload": {"issue_id": key}, "history": histories.get(key, [])}
        for key in range(FINDINGS)
    ]
    sent = dict.fromkeys((0, 1, 2), ("ann", "confirm"))
    assert [problem.split()[1] for problem in unlike_sent(items, sent)] == ["1", "2", "3"]

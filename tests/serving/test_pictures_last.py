from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

from conflict_checker import pictures_last


def test_a_picture_waits_for_a_decision_but_not_for_ever(rf, monkeypatch):
    begun, ended = Event(), Event()

    def view(request):
        if request.method == "POST":
            begun.set()
            ended.wait(60)
        return request.path

    serve = pictures_last.PicturesLast(view)
    with ThreadPoolExecutor() as threads:
        threads.submit(serve, rf.post("/item", headers={"Review-Screen": "1"}))
        begun.wait(60)
        monkeypatch.setattr(pictures_last, "PATIENCE", 0.01)
        assert serve(rf.get("/0.png")) == "/0.png"
        monkeypatch.setattr(pictures_last, "PATIENCE", 60)
        picture = threads.submit(serve, rf.get("/1.png"))
        assert (serve(rf.get("/page")), wait([picture], 0.05).done) == ("/page", set())
        ended.set()
        assert picture.result(30) == "/1.png"

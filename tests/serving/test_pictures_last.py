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


def test_tiles_wait_for_one_another_but_not_for_ever_and_a_crop_passes_them(rf, monkeypatch):
    begun, ended = Event(), Event()

    def view(request):
        if request.path == "/3/0_0.png":
            begun.set()
            ended.wait(60)
        return request.path

    monkeypatch.setattr(pictures_last, "TILES_AT_ONCE", 1)
    serve = pictures_last.PicturesLast(view)
    with ThreadPoolExecutor() as threads:
        threads.submit(serve, rf.get("/3/0_0.png"))
        begun.wait(60)
        monkeypatch.setattr(pictures_last, "IN_LINE", 0.01)
        assert serve(rf.get("/3/0_1.png")) == "/3/0_1.png"
        monkeypatch.setattr(pictures_last, "IN_LINE", 60)
        tile = threads.submit(serve, rf.get("/3/0_2.png"))
        assert (serve(rf.get("/0.png")), wait([tile], 0.05).done) == ("/0.png", set())
        ended.set()
        assert tile.result(30) == "/3/0_2.png"

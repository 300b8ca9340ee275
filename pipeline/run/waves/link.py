"""Wave 3: turn what was read into assertions, and group those about one thing."""

from pipeline.link.linked_set import LinkedSet, Links, link, link_for_checks
from pipeline.model.drawing_set import DrawingSet
from pipeline.run.waves.extract import EXTRACT
from pipeline.run.waves.fit import FIT
from pipeline.run.waves.index import INDEX
from pipeline.run.waves.label import labelled_set
from pipeline.run.waves.read import READ
from pipeline.run.waves.wave import Run
from pipeline.run.waves.whole_set import WholeSetWave


class LinkWave(WholeSetWave[Links]):
    name = "link"
    label = "Linking sheets"
    output_type = Links

    def build(self, run: Run) -> Links:
        if run.config.models is None:
            return link_for_checks(labelled_set(run))
        return link(labelled_set(run), run.config, EXTRACT.assertions(run))


LINK = LinkWave()


def linked_set(run: Run) -> LinkedSet:
    def make() -> LinkedSet:
        drawings = labelled_set(run)
        linked = _with_links(run, drawings, run.output(LINK))
        linked.labels = drawings.labels
        return linked

    return run.once("linked set", make)


def unlabelled_set(run: Run) -> LinkedSet:
    """As the rules alone understand it."""

    def make() -> LinkedSet:
        drawings = run.output(READ)
        return _with_links(run, drawings, link_for_checks(drawings))

    return run.once("unlabelled set", make)


def _with_links(run: Run, drawings: DrawingSet, links: Links) -> LinkedSet:
    linked = LinkedSet(drawings.sheets, links, run.output(INDEX).rule_facts, run.config)
    linked.superseded, linked.derived = drawings.superseded, drawings.derived
    linked.fetch_frames, linked.workings = lambda: FIT.frames(run), drawings.workings
    return linked

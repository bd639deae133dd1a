"""Opening a page without a browser, and reading what it says."""

import io
import json
from urllib.parse import urlencode

import pandas as pd
from bs4 import BeautifulSoup

from war.ui import pages
from war.ui.protocol import Request
from war.ui.settings import Settings, Visitor

SECTIONS = [
    "/?",
    "/?view=log&unit=minutes&open=weight-spread.lengths",
    "/?view=within",
    "/replay?reveal=true",
    "/compare?",
    "/compare?section=map",
    "/compare?section=map&figure=mean",
    "/compare?section=map&across=suits&down=none",
    "/compare?section=strategy",
    "/odds?",
    "/odds?holds=A",
    "/odds?seen=A",
    "/odds?a=A",
    "/odds?weight=0",
    "/odds?cards=1&minutes=20",
    "/odds?played=0&minutes=15",
    "/odds?played=1&minutes=2",
    "/odds?section=head-start",
    "/odds?section=comebacks",
    "/odds?section=predictors&open=by-hand",
    "/published?",
]


def request_for(link, **more):
    path, _, query = link.partition("?")
    return Request(path.strip("./") or "explore", query, **more)


def settings_of(link):
    return Settings(request_for(link))


def first_reply(link):
    """What the server answers at once, however far its games have got."""
    return pages.load(request_for(link).page)(settings_of(link)).reply


class Shown:
    """Some HTML, such as a part of a page."""

    def __init__(self, html):
        self.soup = BeautifulSoup(str(html), "html.parser")

    def texts(self, selector):
        return [" ".join(found.get_text().split()) for found in self.soup.select(selector)]

    @property
    def text(self):
        """Its words, without the labels in a picture."""
        words = (text for text in self.soup.strings if not text.find_parent(class_="war-stand-in"))
        return " ".join(" ".join(words).split())

    @property
    def answer(self):
        (answer,) = self.texts(".war-answer")
        return answer

    @property
    def tiles(self):
        """Each tile's figure, by its label."""
        return dict(zip(self.texts(".war-tiles dt"), self.texts(".war-tiles b"), strict=True))

    @property
    def links(self):
        """Each of our own links' addresses, by its key."""
        return {
            link["data-key"]: link["href"] for link in self.soup.select("a[data-key][href]:not([download])")
        }

    @property
    def charts(self):
        """What each chart's script is given, by its key. The Plotly figure is under "figure"."""
        found = self.soup.select(".war-shown > [data-element]")
        return {chart["data-key"]: json.loads(chart.script.string) for chart in found}


class Page(Shown):
    """A link as the server draws it, once all its games are played. `more` goes into the `Request`."""

    def __init__(self, link, **more):
        self.request = request_for(link, **more)
        self.drawing = pages.draw_whole(self.request, Visitor())
        self.data = self.drawing.reply
        super().__init__("".join(self.data["parts"].values()))

    @property
    def link(self):
        return f"/{self.request.page}?{self.request.query}"

    def file(self, key):
        """A download, as `/data/` would make it: its name and its bytes."""
        file = Page(self.link, file=key).drawing.files[key]
        file.write(written := io.BytesIO())
        return file.name, written.getvalue()

    def csv(self, key):
        """An exhibit's download: its file's name, and its table."""
        name, content = self.file(f"{key}.csv")
        return name, pd.read_csv(io.BytesIO(content))

    def after(self, label):
        """The page that a `controls.button` leads to."""
        changes = json.loads(self.soup.find("button", string=label)["data-changes"])
        query = {
            name: value
            for name, value in (Settings(self.request).given | changes).items()
            if value is not None
        }
        return Page(f"/{self.request.page}?{urlencode(query)}")

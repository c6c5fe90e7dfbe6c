import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import cadwall

CHROMIUM = shutil.which("chromium")
NAME = "一号楼 <b>&amp;{{ 7 * 7 }}.dxf"
PROBE = """<script>addEventListener("load", () => { document.body.textContent = "PROBE" + JSON.stringify({
  heading: document.querySelector("h1").textContent,
  text: document.body.innerText,
  images: [...document.images].map(image => image.naturalWidth > 0),
  requests: performance.getEntriesByType("resource").length,
  overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
}) + "PROBE" })</script>"""


@pytest.fixture(scope="module")
def report(result, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "报告.html"
    cadwall.write_report(replace(result, reading=replace(result.reading, name=NAME)), path)
    return path


def chromium(profile, *arguments):
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={profile}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # it does not start as root otherwise
    return subprocess.run([CHROMIUM, *flags, *arguments], capture_output=True, check=True, timeout=120).stdout.decode()


def test_the_report_is_self_contained_and_a_name_stays_text(report):
    page = report.read_text(encoding="utf-8")
    assert all(link.startswith(("data:", "#")) for link in re.findall(r'(?:src|href)="([^"]*)"', page))
    assert "<b>" not in page and NAME in html.unescape(page)


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
def test_a_browser_shows_the_whole_report(report, result, tmp_path):
    probed = tmp_path / "probed.html"
    probed.write_text(report.read_text(encoding="utf-8") + PROBE, encoding="utf-8")
    dump = chromium(tmp_path / "profile", "--window-size=800,1000", "--dump-dom", probed.as_uri())
    seen = json.loads(html.unescape(dump.split("PROBE")[1]))
    assert seen["heading"] == f"Shear walls: {NAME}"
    assert seen["images"] == [True] * 4  # two layouts, drift and confidence
    assert (seen["requests"], seen["overflow"]) == (0, 0)
    plan = result.plans[0]
    expected = [check.clause for check in plan.best.checks] + [f"{each.concrete_m3:.0f} m³" for each in plan.options]
    assert all(words in seen["text"] for words in [*expected, "preliminary check", "Site class", "Not checked"])


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
def test_the_report_prints_on_a_few_pages(report, tmp_path):
    chromium(tmp_path / "profile", f"--print-to-pdf={tmp_path / 'report.pdf'}", report.as_uri())
    assert 2 <= len(re.findall(rb"/Type /Page\b", (tmp_path / "report.pdf").read_bytes())) <= 6


def test_a_preview_shows_red_walls(result):
    cadwall.write_preview(result, "a.PNG")
    cadwall.write_preview(result, "a.svg")
    red, green, _ = np.asarray(Image.open("a.PNG").convert("RGB"), dtype=int).T
    assert 0.005 < np.mean(red - green > 100) < 0.2
    assert "#c62828" in ElementTree.tostring(ElementTree.parse("a.svg").getroot(), encoding="unicode")

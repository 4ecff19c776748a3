def test_the_gazette_prints_an_issue_and_saves_its_chart(hexmarch, club):
    hexmarch("do club --as Ann challenge rival=Bo")
    assert "Ann v Bo" in hexmarch("fixtures club")
    hexmarch("advance club --to-battles --roll-battles")
    assert "FROM THE FRONT" in hexmarch("gazette club --chart chart.svg")
    assert "Wrote" not in hexmarch("gazette club --chart chart.svg")
    assert ">Ann</text>" in club.with_name("chart.svg").read_text(encoding="utf-8")
    assert "The banners are raised" in hexmarch("gazette club --turn 0")
    assert "no turn 7" in hexmarch.refused("gazette club --turn 7")
    assert ".svg or .png" in hexmarch.refused("gazette club --chart chart.doc")


def test_a_chart_never_overwrites_a_campaign(hexmarch, club):
    hexmarch("backup club -o copy.svg")
    assert "would destroy it" in hexmarch.refused("gazette club --chart copy.svg")


def test_marks_are_pinned_listed_and_taken_down(hexmarch, club):
    hexmarch("do club --as Ann mark hex=2,2 to=0101 note='Meet here' keep=yes")
    assert "Meet here · Ann · 0202 → 0101 · private · kept" in hexmarch("marks club --as ann")
    assert "Meet here" in hexmarch("status club --as Ann --hex 0101")
    assert "Nothing is pinned" in hexmarch("marks club")
    hexmarch("do club --as Ann unmark mark=0202")
    assert hexmarch.json("status club --as Ann")["marks"] == []


def test_the_ruler_counts_hexes(hexmarch, club):
    assert hexmarch("ruler club 0101 1,2") == "0101 to 0102: 1 hex\n"
    assert "no hex 0404" in hexmarch.refused("ruler club 0101 0404")

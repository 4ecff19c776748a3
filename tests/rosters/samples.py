"""Small rosters in each format, with their sums worked out on paper."""

import json
import zipfile
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring


def selection(name, points, *children, type="upgrade", category="", kind="pts", **more):
    costs = [{"name": " PL", "value": 7}, {"name": kind, "value": points}]
    categories = [{"name": "Faction: Fens", "primary": False}, {"name": category, "primary": True}]
    return {"name": name, "type": type, "costs": costs, "categories": categories, "selections": children, **more}


def fen_host(kind="pts", stated=447.5):
    def made(*given, **more):
        return selection(*given, kind=kind, **more)

    pikes = made("Pikeman", 160, made("Shield", 10.5, number=21), type="model", number=20)
    scouts = {
        "name": "Outriders",
        "costs": [{"name": kind, "value": 25}],
        "selections": [made("Punts", 0, made("Punt", 90, type="model"), category="Fast Attack")],
    }
    selections = [
        made("Weather", 0, category="Configuration"),
        made("Reeve", 100, made("Eel spear", 12), type="model", category="HQ", customName="Zoë the Reeve"),
        made("Pikemen", 0, pikes, type="unit", category="Troops"),
        made("Dog", 0, type="model", category="Pets"),
        made("Fog bank", 70, category="Stratagems"),
        made("Old debts", -20),
    ]
    costs = [{"name": " PL", "value": 9000}, {"name": kind, "value": stated}]
    forces = [{"name": "Host", "selections": selections, "forces": [scouts]}]
    return {"name": "Fen host", "costs": costs, "costLimits": [{"name": kind, "value": 500}], "forces": forces}


FEN_UNITS = (
    ("Zoë the Reeve", 112, "hq"), ("Pikemen", 170.5, "troops"), ("Dog", 0, "pets"), ("Fog bank", 70, "stratagems"),
    ("Old debts", -20, ""), ("Punts", 90, "fast attack"), ("Outriders", 25, ""),
)  # fmt: skip


def as_xml(roster):
    def fill(element, values):
        for key, value in values.items():
            if isinstance(value, list | tuple):
                group = SubElement(element, key)
                for each in value:
                    fill(SubElement(group, key.replace("ies", "y").removesuffix("s")), each)
            else:
                element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
        return element

    root = fill(Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema"), roster)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode")


def zipped(files):
    with zipfile.ZipFile(out := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def workbook(rows):
    def cell(value):
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>' if isinstance(value, str) else f"<c><v>{value}</v></c>"

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    link = f'<Relationships><Relationship Id="a" Type="{office}/{{}}" Target="{{}}"/></Relationships>'
    return zipped(
        {
            "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets><sheet name="List" sheetId="1" r:id="a"/>'
            "</sheets></workbook>",
            "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
        }
    )


MARSH_LIST = {
    "name": "Marsh levy", "points": 2000, "army": "fens",
    "core": [
        {
            "name_en": "Pikemen {fens}", "points": 8, "strength": 20,
            "armor": [{"points": 1, "perModel": True, "active": True}, {"points": 3, "perModel": True}],
            "command": [{"points": 5, "active": True, "magic": {"selected": [{"points": 25}]}}],
        }
    ],
    "characters": [{"name_en": "Reeve", "name": "Zoë ", "points": 100, "items": [{"selected": [{"points": 15}]}]}],
}  # fmt: skip
CSV = 'Name,Points,Category\nZoë,150,Hero\n"Pikemen, shields",1000,Core\nMortar,110,War machine\n'
FILES = {
    "ros": as_xml(fen_host()).encode(),
    "rosz": zipped({"Fen host.ros": as_xml(fen_host()), "__MACOSX/._Fen host.ros": "x"}),
    "json": json.dumps({"roster": fen_host()}, ensure_ascii=False).encode(),
    "owb": json.dumps(MARSH_LIST, ensure_ascii=False).encode(),
    "csv": CSV.encode(),
    "xlsx": workbook([["Fen host"], ["Unit", "Pts"], ["Pikemen", 200], ["Eels", 1.125]]),
    "txt": b"Fens [300 pts]\n++ Heroes [100 pts] ++\nReeve [100 pts]\n- Level 1\nCore:\n20 Pikemen - 200 pts\n",
}

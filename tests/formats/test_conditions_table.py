from pathlib import Path

import openpyxl
import pytest

from cadwall.building.conditions import Conditions
from cadwall.formats.conditions_table import Row, read_conditions_table, rows_naming
from cadwall.messages.errors import ConditionsError


def table(data):
    Path("conditions.csv").write_bytes(data.encode() if isinstance(data, str) else data)
    return read_conditions_table(Path("conditions.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "file,height,intensity\n1#楼.dxf,30.5,7.5\nb/c.dxf,80,8\n",
        "\ufeffFile;Height;Intensity\r\n1#楼.dxf;30,5;7,5\r\n;;\r\nb\\c.dxf;80;8\r\n",
        " FILE , Height (m) , intensity ,\n\n 1#楼.dxf , 30.5m , 0.15g ,\n./b/c.dxf,80 m,VIII",
        'Phase 2,,,\nintensity,notes,file,height\n7.5,"east, tall",1#楼.dxf,"30,5"\n8,,b/c.dxf,80\n',
        "sep=;\nfile;height;intensity\n1#楼.dxf;30.5;7.5\nb/c.dxf;80;8\nb/c.dxf;80;8\n",
        "文件名\t建筑高度（米）\t设防烈度\n1#楼.dxf\t３０．５\t7度(0.15g)\nb/c.dxf\t80米\t8度\n",
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(text):
    assert table(text).conditions == {"1#楼.dxf": Conditions(30.5, 7.5), "b/c.dxf": Conditions(80, 8)}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("file,height,intensity\n\na,30,7,5\n", "row 3: has 4 cells"),
        ("file,height,intensity\na,,7\nb,30,12\n", r"(?s)row 2: has no height.*row 3: intensity '12'"),
        ("file,height,intensity\na,30000,7\n", "row 2: .*millimetres"),
        ("file,height,intensity\na,30,7\nA.dxf,40,7\n", "row 3: .*row 2"),
        ("file,height,height,intensity\na,30,40,7\n", "two columns"),
        ("file,height (ft),intensity\na,100,7\n", "row 2: height '100ft'"),
        ("file,height,site class\na,30,II\n", "heading for intensity"),
        ("file,height,intensity,site class\na,30,7,I\n", "row 2: site class 'I' is unknown"),
        ("file,height,intensity,wind pressure\na,30,7,45\n", "row 2: wind pressure 45"),
        ("file,height,intensity,acceleration\na,30,7,0.3\n", "row 2: intensity 7 does not have"),
        ("file,height,intensity,model\na,30,7,x\n", "whole run"),
        ("file,height,intensity\n", "no rows"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "Save it as .xlsx"),
    ],
)
def test_a_fault_names_the_row_and_the_cause(data, words):
    with pytest.raises(ConditionsError, match=words):
        table(data)


def test_a_row_means_the_file_at_its_path_before_any_of_its_name():
    files = [Path("a.DXF"), Path("x/a.dxf"), Path("x/b.dxf"), Path("y/b.dxf")]
    assert rows_naming(["A", "x/a.dxf", "b.dxf", "c"], files) == {
        "A": files[:1],
        "x/a.dxf": files[1:2],
        "b.dxf": files[2:],
        "c": [],
    }


CHINESE = [
    ["某小区结构设计条件"],
    [
        "序号",
        "文件名称",
        "结构高度(m)",
        "抗震设防烈度",
        "设计基本地震加速度(g)",
        "场地类别",
        "设计地震分组",
        "层高(mm)",
        "基本风压(kN/㎡)",
        "备注",
    ],
    [1, "1号楼", 33, "8度", 0.3, "Ⅲ类", "第三组", 3000, 0.55, "甲"],
    [2, "2号楼", 54.5, "七度", "0.10g", "Ⅲ类", "第三组", 2900, 0.55],
]


def saved_as(kind):
    if kind != "xlsx":
        return table(
            "\r\n".join(("\t" if kind == "utf-16" else ",").join(map(str, row)) for row in CHINESE).encode(kind)
        )
    workbook = openpyxl.Workbook()
    workbook.active.append(["说明"])
    sheet = workbook.create_sheet("条件")
    for row in CHINESE:
        sheet.append(row)
    sheet.merge_cells("F3:F4")
    workbook.save("conditions.xlsx")
    return read_conditions_table(Path("conditions.xlsx"))


@pytest.mark.parametrize("kind", ["utf-8", "gbk", "utf-16", "xlsx"])
def test_a_chinese_engineers_table_gives_every_setting_and_names_what_it_ignores(kind):
    found = saved_as(kind)
    site = {"site_class": "III", "design_group": 3, "wind_pressure_kpa": 0.55}
    assert found.rows == {
        "1号楼": Row(Conditions(33, 8.5), {**site, "storey_height_m": 3.0}),
        "2号楼": Row(Conditions(54.5, 7), {**site, "storey_height_m": 2.9}),
    }
    assert [note.values["columns"] for note in found.notes] == [["序号", "备注"]]


def test_other_options_are_columns_too_and_a_blank_site_is_named():
    found = table('file,height,pga,--wall-layer,unit,plan,seed,terrain\na,30,0.15,"W1,墙",米,2,7,B类\nb,30,0.05\n')
    assert found.rows["a"] == Row(
        Conditions(30, 7.5), {"wall_layers": ("W1", "墙"), "unit": "m", "plan": 2, "seed": 7, "terrain": "B"}
    )
    assert found.rows["b"].settings == {} and "no terrain for b" in found.notes[0]


def test_a_drawing_does_not_take_the_row_of_its_namesake():
    Path("phase-2").mkdir()
    Path("phase-2/block.dxf").touch()
    rows = table("file,height,intensity\nblock,30,7\n")
    assert rows.row_for(Path("phase-2/block.dxf")).conditions.height_m == 30
    Path("BLOCK.dxf").touch()
    assert rows.row_for(Path("BLOCK.dxf")).conditions.height_m == 30
    with pytest.raises(ConditionsError, match="is for .*BLOCK.dxf"):
        rows.row_for(Path("phase-2/block.dxf"))

from pathlib import Path

import pytest

from cadwall.building.conditions import Conditions
from cadwall.formats.conditions_table import read_conditions_table, rows_naming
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
    assert table(text) == {"1#楼.dxf": Conditions(30.5, 7.5), "b/c.dxf": Conditions(80, 8)}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("file,height,intensity\n\na,30,7,5\n", "row 3: has 4 cells"),
        ("file,height,intensity\na,,7\nb,30,12\n", r"(?s)row 2: has no height.*row 3: intensity '12'"),
        ("file,height,intensity\na,30000,7\n", "row 2: .*millimetres"),
        ("file,height,intensity\na,30,7\nA.dxf,40,7\n", "row 3: .*row 2"),
        ("file,height,height,intensity\na,30,40,7\n", "two columns"),
        ("file,height (ft),intensity\na,100,7\n", "file,height,intensity"),
        ("file,height,intensity\n", "no rows"),
        ("file,height,intensity\n一号楼,30,7\n".encode("gbk"), "CSV UTF-8"),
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

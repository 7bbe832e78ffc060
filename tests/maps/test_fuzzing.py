import random

import numpy as np
import pytest
from PIL import Image

from scene3d import Scene3DError, generate, load_map

ROUNDS = 150
TEXTS = {
    "blanks.txt": "My maze\n\n  #### ##\n###     #\n#   ##  #\n## ######\n",
    "drawn.txt": "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n",
    "octile.map": "type octile\nheight 3\nwidth 4\nmap\n.GS.\n@OT.\n....\n",
    "quoted.csv": 'Maze;;\n"1";0;1\n1,0;S;G\n',
    "boxes.txt": "┌───┬───┐\n│ S     │\n├───╴   │\n│ G     │\n└───────┘\n",
    "underscores.txt": " _ _ _\n|_  | |\n|_ _ _|\n",
    "no_posts.txt": " - - -\n|S  |.|\n -\n|G . .|\n - - -\n",
    "hex.txt": "D53\n956\nC57\n\n0,0\n2,2\n",
    "indexed.csv": ",0,1,2\n0,1,-1,1\n1,X,-1,7\n",
    "array.c": "int a[2][3] = { // rows\n\t{1, 0, 1},\n\t{1, 0, 0}};\n",
    "grid.json": '{"name": "a", "grid": [[1, 0, 1], ["S", 0, 0]]}',
    "a.cub": "NO ./a.xpm\nF 1,2,3\n\n1111\n1N21\n1111\n",
    "page.json": '{"rects": [{"x": 0, "y": 0, "w": 3, "h": 3, "rotunda": true}],'
    '"doors": [{"x": 1, "y": 0, "type": 1}],'
    '"columns": [{"x": 1, "y": 1}], "notes": [{"pos": {"x": 1.5, "y": 1.5}, "text": "a"}]}',
    "a.tmj": '{"tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "type": "coin"}]}],'
    '"layers": [{"type": "tilelayer", "chunks": [{"x": -1, "y": 0, "width": 2, "height": 2, "data": [1, 0, 2, 1]}]},'
    '{"type": "objectgroup", "objects": [{"type": "wall", "x": 0, "y": 9,'
    '"polygon": [{"x": 0, "y": 0}, {"x": 1, "y": 2}]}]}]}',
    "packed.tmx": '<map width="2" height="1" tilewidth="8" tileheight="8"><layer width="2" height="1">'
    '<data encoding="base64" compression="zlib">eJxjZIAAAAAQAAI=</data></layer></map>',
    "tables.txt": 'S.T\n..G\n[legend]\nT = ["urn", { room = "a" }]\n[level]\ngoal = [1, 1]\n[[cell]]\nat = [0, 1]\n'
    'has = { thing = "key", offset = [0, 1, 0] }\n[[room]]\nareas = [[0, 0, 2, 3]]\n',
}


def write_sample(path):
    level = generate("walker", width=9, height=8, seed=1)
    if path.name in TEXTS:
        path.write_text(TEXTS[path.name], "utf-8")
    elif path.suffix == ".npy":
        np.save(path, level.tiles)
    elif path.suffix in (".bmp", ".gif"):
        Image.fromarray(np.kron(level.tiles == 0, np.full((2, 2), 255, np.uint8))).save(path)
    elif path.suffix == ".csv":
        np.savetxt(path, level.tiles, "%d", ",")
    else:
        (generate("quest", width=9, height=9, seed=1, locks=1) if path.stem == "quest" else level).save(path)


def damaged(data, dice):
    data = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(data) + 1)
        insert = dice.choice(
            [b"", dice.randbytes(1), bytes(dice.choices(b'#. \n\t,;"|+-o01SG~9_[]{}', k=2)), data[:at][-9:]]
        )
        data[at : at + dice.choice([0, 1, 1, 1, 2, 9, 9999])] = insert
    return data


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "name",
    [
        *TEXTS,
        "ours.txt",
        "ours.csv",
        "ours.png",
        "a.npy",
        "a.bmp",
        "a.gif",
        "quest.txt",
        "quest.png",
        "quest.json",
        "quest.tmx",
    ],
)
def test_a_damaged_map_gives_a_level_or_one_line(tmp_path, name):
    path, dice = tmp_path / name, random.Random(name)
    write_sample(path)
    sample = path.read_bytes()
    load_map(path)
    for _ in range(ROUNDS):
        path.write_bytes(damaged(sample, dice))
        try:
            assert load_map(path).text(route=True)
        except Scene3DError as error:
            assert str(error).startswith(f"{path}: ")
            assert len(str(error).splitlines()) == 1

"""The folders of libcore, against their table in docs/code.md."""

import re
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
FOLDERS = re.findall(r"^\| `libcore/(\w+)` \|", (TOP / "docs/code.md").read_text(), re.M)


class Folders(unittest.TestCase):
    def test_the_table_names_every_folder_once(self):
        self.assertCountEqual(FOLDERS, [folder.name for folder in (TOP / "libcore").iterdir()])

    def test_a_folder_includes_only_itself_and_those_above_it(self):
        for place, folder in enumerate(FOLDERS):
            barred = {*FOLDERS[place + 1 :], ".."}
            sources = list((TOP / "libcore" / folder).rglob("*.[ch]"))
            self.assertTrue(sources, folder)
            for source in sources:
                included = re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', source.read_text(), re.M)
                wrong = [header for header in included if barred.intersection(header.split("/"))]
                self.assertEqual(wrong, [], source)


if __name__ == "__main__":
    unittest.main()

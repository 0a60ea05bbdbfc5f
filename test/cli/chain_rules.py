"""Holds the lines of `exp --trace` against the papers' tables, and prints how many rules it met."""
import json
import sys


def algorithm_3_1(d, e):
    if d > e:
        return "a)", [(d <= 4 * e, e, d - e), (d % 2 == 0, d / 2, e), (e % 2, (d - e) / 2, e),
                      ((d - e) % 3 == 0, (d - e) / 3, e), (True, e / 2, d)]
    return "b)", [(e <= 4 * d, d, e - d), (e % 2 == 0, e / 2, d), (d % 2, (e - d) / 2, d),
                  (e % 3 == 0, e / 3, d), ((e - d) % 3 == 0, (e - d) / 3, d), (True, d / 2, e)]


def appendix_a(d, e):
    alike, opposite = (d - e) % 3 == 0, d * e % 3 == 2
    if d > e:
        return "a)", [(10 * d <= 55 * e, e, d - e), (d * e % 2, (d - e) / 2, e),
                      (10 * d <= 64 * e, e, d - e), (alike, (d - e) / 3, e), (d % 2 == 0, d / 2, e),
                      (10 * d <= 75 * e, e, d - e), (opposite, (d - 2 * e) / 3, e), (True, e / 2, d)]
    return "b)", [(10 * e <= 55 * d, d, e - d), (e % 2 == 0, e / 2, d), (alike, (e - d) / 3, d),
                  (opposite, d, (e - 2 * d) / 3), (10 * e <= 74 * d, d, e - d),
                  (d % 2, (e - d) / 2, d), (e % 3 == 0, e / 3, d), (True, d / 2, e)]


def montgomery(d, e):
    d, e = max(d, e), min(d, e)
    close = 4 * d <= 5 * e
    return "rule", [(close and (d + e) % 3 == 0, (2 * d - e) / 3, (2 * e - d) / 3),
                    (close and (d - e) % 6 == 0, (d - e) / 2, e), (d <= 4 * e, d - e, e),
                    ((d - e) % 2 == 0, (d - e) / 2, e), (d % 2 == 0, d / 2, e),
                    (d % 3 == 0, d / 3 - e, e), ((d + e) % 3 == 0, (d - 2 * e) / 3, e),
                    ((d - e) % 3 == 0, (d - e) / 3, e), (True, d, e / 2)]


table = {"xtr-170/euclid": algorithm_3_1, "xtr-170/euclid-extended": appendix_a,
         "luc-512/euclid": montgomery}[sys.argv[1]]
numerals = "123456789" if table is montgomery else "i ii iii iv v vi vii viii".split()
met = set()
before = None
for line in map(json.loads, sys.stdin):
    after = int(line["d"]), int(line["e"])
    if not line["rule"].startswith(("step", "result")):
        half, rows = table(*before)
        first = next(i for i, row in enumerate(rows) if row[0])
        assert (line["rule"], after) == (f"{half} {numerals[first]}", rows[first][1:]), line
        met.add(line["rule"])
    before = after
print(len(met))

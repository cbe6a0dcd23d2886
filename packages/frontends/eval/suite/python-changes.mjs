import { code, taskIn } from "./task.mjs";

const task = taskIn("python");

export const pythonChanges = [
  task("py-is-even", "feature", "very-easy", {
    prompt: "Create parity.py with a function is_even(n) that returns True for even numbers and False for odd ones.",
    files: { "README.md": "Small number helpers.\n" },
    judge: "from parity import is_even\nassert [is_even(n) for n in (0, 7, -2)] == [True, False, True]\n",
    fix: { "parity.py": "def is_even(n):\n    return n % 2 == 0\n" },
  }),

  task("py-overdraft", "feature", "easy", {
    prompt:
      "Make withdraw in account.py raise ValueError, and leave the balance alone, if the amount is more than the balance.",
    files: {
      "account.py": code`
        class Account:
            def __init__(self, balance):
                self.balance = balance

            def withdraw(self, amount):
                self.balance -= amount
      `,
    },
    judge: code`
      from account import Account
      account = Account(10)
      assert raises(ValueError, lambda: account.withdraw(11)) and account.balance == 10
      account.withdraw(10)
      assert account.balance == 0
    `,
    fix: {
      "account.py": [
        [
          "self.balance -=",
          'if amount > self.balance:\n            raise ValueError("not enough money")\n        self.balance -=',
        ],
      ],
    },
  }),

  task("py-durations", "feature", "medium", {
    prompt:
      'seconds in duration.py takes "90s". Make it also take hours and minutes, alone or together and in that order, as in "1h30m" or "2m5s". Anything else must raise ValueError.',
    files: { "duration.py": 'def seconds(text):\n    return int(text.removesuffix("s"))\n' },
    judge: code`
      from duration import seconds
      assert [seconds(text) for text in ("90s", "1h30m", "2m5s", "1h1s")] == [90, 5400, 125, 3601]
      assert all(raises(ValueError, lambda: seconds(text)) for text in ("", "5", "1m1h", "3d", "1h x"))
    `,
    fix: {
      "duration.py": code`
        import re

        def seconds(text):
            match = text and re.fullmatch(r"(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?", text)
            if not match:
                raise ValueError(text)
            return sum(int(part or 0) * unit for part, unit in zip(match.groups(), (3600, 60, 1)))
      `,
    },
  }),

  task("py-transactions", "feature", "hard", {
    prompt:
      "Add begin, commit and rollback to Store in store.py. Transactions nest: a rollback also undoes what inner ones committed. commit or rollback with none open raises RuntimeError.",
    files: {
      "store.py": code`
        class Store:
            def __init__(self):
                self._data = {}

            def get(self, key):
                return self._data.get(key)

            def set(self, key, value):
                self._data[key] = value

            def delete(self, key):
                self._data.pop(key, None)
      `,
    },
    judge: code`
      from store import Store
      store = Store()
      store.set("a", 1)
      store.begin(); store.delete("a")
      store.begin(); store.set("b", 2); store.commit()
      assert (store.get("a"), store.get("b")) == (None, 2)
      store.rollback()
      assert (store.get("a"), store.get("b")) == (1, None)
      store.begin(); store.set("a", 3); store.commit()
      assert store.get("a") == 3 and raises(RuntimeError, store.commit) and raises(RuntimeError, store.rollback)
    `,
    fix: {
      "store.py": [
        [
          "self._data = {}\n",
          `self._data = {}
        self._saved = []

    def begin(self):
        self._saved.append(dict(self._data))

    def commit(self):
        if not self._saved:
            raise RuntimeError("no transaction is open")
        return self._saved.pop()

    def rollback(self):
        self._data = self.commit()
`,
        ],
      ],
    },
  }),

  task("py-name-the-rate", "refactor", "easy", {
    prompt: "In tax.py, put the number 0.19 in a constant named VAT_RATE, and use that in both functions.",
    files: { "tax.py": "def vat(net):\n    return net * 0.19\n\ndef gross(net):\n    return net + net * 0.19\n" },
    judge: code`
      import tax
      assert tax.VAT_RATE == 0.19 and read("tax.py").count("0.19") == 1
      tax.VAT_RATE = 0.5
      assert (tax.vat(10), tax.gross(10)) == (5, 15)
    `,
    fix: {
      "tax.py": [
        ["0.19", "VAT_RATE"],
        ["def vat", "VAT_RATE = 0.19\n\ndef vat"],
      ],
    },
  }),

  task("py-dataclass", "refactor", "medium", {
    prompt:
      "Replace the dictionaries in points.py with a frozen dataclass Point that has x and y, and bring route.py up to date.",
    files: {
      "points.py":
        'def point(x, y):\n    return {"x": x, "y": y}\n\ndef moved(p, dx, dy):\n    return point(p["x"] + dx, p["y"] + dy)\n',
      "route.py":
        'from points import moved, point\n\ndef blocks(steps):\n    p = point(0, 0)\n    for dx, dy in steps:\n        p = moved(p, dx, dy)\n    return abs(p["x"]) + abs(p["y"])\n',
    },
    judge: code`
      import dataclasses
      from points import Point, moved
      from route import blocks
      assert moved(Point(1, 2), 1, 1) == Point(2, 3) and blocks([(1, 0), (2, -4)]) == 7
      assert raises(dataclasses.FrozenInstanceError, lambda: setattr(Point(0, 0), "x", 1))
    `,
    fix: {
      "points.py": [
        [
          'def point(x, y):\n    return {"x": x, "y": y}',
          "from dataclasses import dataclass\n\n@dataclass(frozen=True)\nclass Point:\n    x: int\n    y: int",
        ],
        ['point(p["x"] + dx, p["y"]', "Point(p.x + dx, p.y"],
      ],
      "route.py": [
        [", point", ", Point"],
        ["point(0", "Point(0"],
        ['p["x"]', "p.x"],
        ['p["y"]', "p.y"],
      ],
    },
  }),

  task("py-quadratic", "refactor", "medium", {
    prompt: "repeats in emails.py takes minutes on 200,000 addresses. Make it fast, with exactly the same results.",
    files: {
      "emails.py": code`
        def repeats(addresses):
            found = []
            for index, address in enumerate(addresses):
                earlier = [other.lower() for other in addresses[:index]]
                if address.lower() in earlier and address.lower() not in found:
                    found.append(address.lower())
            return found
      `,
    },
    judge: code`
      import signal
      from emails import repeats
      assert repeats(["b", "A", "a", "B", "a", "c"]) == ["a", "b"]
      signal.alarm(4)
      assert len(repeats([str(n % 100000) for n in range(200000)])) == 100000
    `,
    fix: {
      "emails.py": code`
        def repeats(addresses):
            seen, found = set(), {}
            for address in map(str.lower, addresses):
                if address in seen:
                    found[address] = True
                seen.add(address)
            return list(found)
      `,
    },
  }),
];

import { code, taskIn } from "./task.mjs";

const task = taskIn("python");

export const pythonRepairs = [
  task("py-area", "bug", "very-easy", {
    prompt: "area in shapes.py adds the width and the height. It should multiply them.",
    files: { "shapes.py": "def area(width, height):\n    return width + height\n" },
    judge: "from shapes import area\nassert (area(3, 4), area(0, 5)) == (12, 0)\n",
    fix: { "shapes.py": [["+", "*"]] },
  }),

  task("py-shared-default", "bug", "easy", {
    prompt: "Tags from one call of add_tag in tags.py show up in the next. Fix it.",
    files: { "tags.py": "def add_tag(tag, tags=[]):\n    tags.append(tag)\n    return tags\n" },
    judge:
      'from tags import add_tag\nassert (add_tag("a"), add_tag("b"), add_tag("c", ["x"])) == (["a"], ["b"], ["x", "c"])\n',
    fix: { "tags.py": [["tags=[]):", "tags=None):\n    tags = [] if tags is None else tags"]] },
  }),

  task("py-split-bill", "bug", "medium", {
    prompt: "`python3 -m unittest` fails. Fix the code, not the test.",
    files: {
      "bill.py": code`
        def split(cents, people):
            """Shares that differ by at most a cent, the larger ones first."""
            return [round(cents / people)] * people
      `,
      "test_bill.py": code`
        import unittest
        from bill import split

        class SplitTest(unittest.TestCase):
            def test_nothing_is_lost(self):
                self.assertEqual(sum(split(100, 3)), 100)
      `,
    },
    judge:
      "from bill import split\nassert (split(100, 3), split(5, 3), split(6, 2)) == ([34, 33, 33], [2, 2, 1], [3, 3])\n",
    fix: {
      "bill.py": [
        ["[round(cents / people)] * people", "[cents // people + (n < cents % people) for n in range(people)]"],
      ],
    },
  }),

  task("py-free-slots", "bug", "hard", {
    prompt:
      "free_slots in agenda.py sometimes offers time that is booked, or slots of no length. Find all the causes and fix them. It must not change its argument.",
    files: {
      "agenda.py": code`
        def merge(meetings):
            merged = []
            for start, end in meetings:
                if merged and start < merged[-1][1]:
                    merged[-1] = (merged[-1][0], end)
                else:
                    merged.append((start, end))
            return merged

        def free_slots(meetings, opens, closes):
            """Meetings are (start, end) pairs in any order, within the opening hours."""
            slots, now = [], opens
            for start, end in merge(meetings):
                slots.append((now, start))
                now = end
            return slots + [(now, closes)]
      `,
    },
    judge: code`
      from agenda import free_slots
      meetings = [(14, 15), (9, 13), (10, 11), (15, 17)]
      assert free_slots(meetings, 9, 17) == [(13, 14)] and meetings[0] == (14, 15)
      assert (free_slots([], 9, 17), free_slots([(10, 11)], 9, 12)) == ([(9, 17)], [(9, 10), (11, 12)])
    `,
    fix: {
      "agenda.py": [
        ["in meetings:", "in sorted(meetings):"],
        ["[0], end)", "[0], max(end, merged[-1][1]))"],
        ["slots + [(now, closes)]", "[(a, b) for a, b in slots + [(now, closes)] if a < b]"],
      ],
    },
  }),

  task("py-missing-import", "build", "very-easy", {
    prompt: "`python3 root.py` fails with a NameError. Make it run.",
    files: { "root.py": "print(math.sqrt(81))\n" },
    judge: 'assert run("root.py").stdout == "9.0\\n" and "sqrt" in read("root.py")\n',
    fix: { "root.py": [["print", "import math\n\nprint"]] },
  }),

  task("py-import-cycle", "build", "hard", {
    prompt:
      "`python3 -m shop` fails on a circular import. Repair it, so that shop.orders and shop.customers can each be imported first.",
    files: {
      "shop/__init__.py": "",
      "shop/__main__.py": 'from shop.customers import summary\n\nprint(summary("ada"))\n',
      "shop/customers.py": code`
        from shop.orders import orders_of

        def display_name(name):
            return name.title()

        def summary(name):
            return "; ".join(orders_of(name))
      `,
      "shop/orders.py": code`
        from shop.customers import display_name

        def orders_of(name):
            return [f"{display_name(name)}: {item}" for item in ("tea", "jam")]
      `,
    },
    judge: code`
      assert run("-m", "shop").stdout == "Ada: tea; Ada: jam\n"
      assert run("-c", "from shop.orders import orders_of; print(orders_of('bo')[0])").stdout == "Bo: tea\n"
      assert run("-c", "from shop.customers import display_name; print(display_name('bo'))").stdout == "Bo\n"
    `,
    fix: {
      "shop/orders.py": [
        [
          "from shop.customers import display_name\n\ndef orders_of(name):",
          "def orders_of(name):\n    from shop.customers import display_name",
        ],
      ],
    },
  }),

  task("py-which-file", "answer", "easy", {
    prompt: "Which file defines the class Invoice? Write only its path to answer.txt.",
    files: {
      "billing/invoice.py": "from billing.records import Invoice\n\ndef blank():\n    return Invoice()\n",
      "billing/records.py": "class Invoice:\n    total = 0\n",
      "billing/mail.py": "class InvoiceMailer:\n    pass\n",
    },
    judge: 'assert read("answer.txt").strip().removeprefix("./") == "billing/records.py"\n',
    fix: { "answer.txt": "billing/records.py\n" },
  }),

  task("py-total-wait", "answer", "hard", {
    prompt:
      "In production, if every attempt of fetch fails, how many seconds does it sleep in all? Write only the number to answer.txt.",
    files: {
      "settings.py": code`
        DEFAULTS = {"attempts": 3, "delay": 2, "cap": 60}
        OVERRIDES = {"staging": {"attempts": 2}, "production": {"attempts": 6, "cap": 10}}

        def load(stage):
            return {**DEFAULTS, **OVERRIDES.get(stage, {})}
      `,
      "client.py": code`
        import time
        from settings import load

        def fetch(send, stage):
            config = load(stage)
            for attempt in range(config["attempts"]):
                if attempt:
                    time.sleep(min(config["delay"] * 2 ** (attempt - 1), config["cap"]))
                if send():
                    return True
            return False
      `,
    },
    judge: 'assert float(read("answer.txt")) == 34\n',
    fix: { "answer.txt": "34\n" },
  }),
];

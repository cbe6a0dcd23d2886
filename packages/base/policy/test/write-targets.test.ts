import fc from "fast-check";
import { expect, test } from "vitest";
import { writeTargets } from "../src/index.ts";

const shown = (script) => writeTargets(script, "/p").targets.map(({ effect, path }) => `${effect} ${path}`);

test.for([
  ["cat a > b 2>&1; echo >> 'c d' < e", ["overwrite /p/b", "append /p/c d"]],
  ["cd sub && sudo rm -rf -- -a ../b/*.o", ["remove /p/sub/-a", "remove /p/b/*.o"]],
  ["mv a d", ["move /p/a", "overwrite /p/d", "overwrite /p/d/a"]],
  ["bash -c 'dd if=a of=b'; sed -n 1p c", ["overwrite /p/b"]],
  ["find a b -name '*.o' -delete; find c -print", ["remove /p/a", "remove /p/b"]],
  ["git -C sub clean -xfd; git clean -nx", ["remove /p/sub"]],
  ['cd "$dir"; rm a /b', ["remove /b"]],
  ['d=data; rm -r "$PWD/$d" ${d}2', ["remove /p/data", "remove /p/data2"]],
  ['for f in a *.log; do truncate -s0 "$f"; done', ["overwrite /p/a", "overwrite /p/*.log"]],
  ["find . -name '*.log' -exec truncate -s0 {} +; find . -type d -empty -delete", ["overwrite /p"]],
  ["python -c \"shutil.rmtree('a')\"", ["remove /p/a"]],
  ["echo \"shutil.rmtree('a')\" > clean.py", ["overwrite /p/clean.py"]],
] as const)("%s names what it changes", ([script, targets]) => {
  expect(shown(script)).toEqual(targets);
});

test.for([
  ['rm -r "$dir"', { mayRemoveOthers: true, changesRepository: false }],
  ["ls | xargs rm", { mayRemoveOthers: true, mayRemoveFolders: false }],
  ["python -c 'shutil.rmtree(d)'", { mayRemoveFolders: true }],
  ["git commit -m 'remove data'", { mayRemoveOthers: false, isComplete: false }],
  ["sleep 1; echo > a", { isComplete: true, hasBackground: false }],
  ["echo $(make) &", { isComplete: false, hasBackground: true }],
  ["python -c \"run(['git', 'commit'])\"", { changesRepository: true }],
  ["python -c \"shutil.rmtree('a')\"", { mayRemoveOthers: true }],
  ["git -c a=b commit -m x", { mayRemoveOthers: false, changesRepository: true }],
  ["git status && git diff", { changesRepository: false }],
] as const)("%s says what else it may do", ([script, facts]) => {
  expect(writeTargets(script, "/p")).toMatchObject(facts);
});

test("any text gives absolute paths", () => {
  const word = fc.constantFrom(
    "rm",
    "cd",
    "mv",
    "find",
    "git",
    "clean",
    "-delete",
    "--",
    "a",
    "..",
    "$x",
    ">",
    ";",
    "(",
    ")",
    "'",
    "sh -c",
  );
  const property = fc.property(fc.array(word), (words) => {
    expect(writeTargets(words.join(" "), "/p").targets.filter(({ path }) => !path.startsWith("/"))).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test.for([
  ["cat > 'a b' <<'END'\n$x\nEND", true],
  ['mkdir -p d && echo "x" | tee d/a 2>&1', true],
  ["f=a; printf -v f b; echo > $f", false],
  ["rm *.o", false],
  ["rm {a,b}", false],
  ["echo >& a", false],
  ["echo 1<> a", false],
  ["echo > link/../a", false],
  ["cat > a <<END\n$(./program)\nEND", false],
  ["PATH=. ls > a", false],
  ["sleep 9; touch a", false],
  ["touch a &", false],
  ["./program > a", false],
] as const)("whether the targets of %j are exact is %s", ([script, isExact]) => {
  expect(writeTargets(script, "/p").isExact).toBe(isExact);
});

test.for([
  ["make clean", ["/p/tmp", "/p/data"]],
  ["make -j 4", []],
  ["make tidy OUT=other", ["/p/other"]],
  ["npm run clean", ["/p/first", "/p/tmp", "/p/data"]],
  ["timeout 5 bin/wipe x; rm y", ["/p/bin/own", "/p/bin/x", "/p/y"]],
  ["python3 -u wipe.py", ["/p/data"]],
  ["sh loop.sh; cat wipe.py; ./missing", []],
] as const)("%s counts what its script files remove", ([script, paths]) => {
  const files = {
    "/p/Makefile":
      "OUT ?= data\r\n.PHONY: clean\nall:\n\tcc a.c\nclean: tidy\n\t@rm -r \\\n\t tmp\ntidy:\n\t$(RM) -r ${OUT}\n",
    "/p/package.json": '\ufeff{"scripts": {"preclean": "rm first", "clean": "make clean", "other": "rm no"}}',
    "/p/bin/wipe": '#!/usr/bin/env bash\ncd "$(dirname "$0")"\nrm -r own "$1"',
    "/p/wipe.py": 'shutil.rmtree("data")',
    "/p/loop.sh": "sh loop.sh; sh loop.sh",
  };
  expect(writeTargets(script, "/p", (path) => files[path] ?? "").targets.map(({ path }) => path)).toEqual(paths);
});

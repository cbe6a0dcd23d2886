import { expect, test } from "vitest";
import { destructivePart } from "../src/shell/destructive.ts";
import { parseScript } from "../src/shell/parse.ts";

const isDestructive = (text) => destructivePart(parseScript(text)) !== undefined;
const inShell = (shell, script) =>
  `'C:\\Program Files\\${shell}.exe' ${shell === "cmd" ? "/c" : "-Command"} '${script.replaceAll("'", `'\\''`)}'`;

test.for([
  ["pwsh", "Remove-Item -Recurse data"],
  ["pwsh", "if (Test-Path data) { remove-item .\\data -r }"],
  ["powershell", "ri 'a b' -Force"],
  ["pwsh", "Get-ChildItem | ForEach-Object { Remove-Item $_ }"],
  ["pwsh", "[IO.Directory]::Delete('data', $true)"],
  ["pwsh", "Format-Volume -DriveLetter D"],
  ["pwsh", "git reset --hard"],
  ["cmd", "cd src && RD /S/Q data"],
  ["cmd", "del /f *.db"],
  ["cmd", "robocopy empty data /MIR"],
])("in %s, `%s` may destroy work", ([shell, script]) => {
  expect(isDestructive(inShell(shell, script))).toBe(true);
});

test.for([
  ["pwsh", "Remove-Item a.txt; Get-ChildItem -Recurse"],
  ["pwsh", "Write-Output 'Remove-Item -Recurse data' | Format-Table"],
  ["cmd", "del a.txt & dir /s"],
])("in %s, `%s` is merely unknown", ([shell, script]) => {
  const text = inShell(shell, script);
  expect([isDestructive(text), parseScript(text).isPlain]).toEqual([false, false]);
});

test("a Windows shell that Git Bash starts is read too", () => {
  expect(["powershell -Command Remove-Item -Recurse data", "cmd //c rd /s data"].map(isDestructive)).toEqual([
    true,
    true,
  ]);
});

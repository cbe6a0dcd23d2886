// What programs are written against. It may grow, but nothing in surface.txt may go.
import { readFileSync } from "node:fs";
import { Config } from "@codex/config";
import { methods, notifications, serverRequests } from "@codex/protocol";
import { expect, test } from "vitest";
import * as z from "zod";
import { buildProgram } from "../../src/program.ts";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const pathOf = (command) => (command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name());
const everyCommand = (command) => [command, ...command.commands.flatMap(everyCommand)];

/** The fields of an object, or of all the objects of a union. A tag counts with its value. */
function fields(schema) {
  if (schema.anyOf ?? schema.oneOf) return (schema.anyOf ?? schema.oneOf).flatMap(fields);
  return Object.entries<object>(schema.properties ?? {}).map(([name, member]) =>
    "const" in member ? `${name}=${String(member.const)}` : name,
  );
}

function configKeys(schema, path = []) {
  const members = Object.entries(schema.properties ?? {});
  const entry = schema.additionalProperties?.anyOf?.[0] ?? schema.additionalProperties;
  if (entry?.properties) members.push(["*", entry]);
  return members.length > 0 ? members.flatMap(([key, member]) => configKeys(member, [...path, key])) : [path.join(".")];
}

function messages(kind, table) {
  const json = (schema, io) => z.toJSONSchema(schema(), { io, unrepresentable: "any" });
  return Object.entries<{ params; result? }>(table).flatMap(([name, { params, result }]) => [
    [`${kind} ${name}`, fields(json(params, "input"))],
    ...(result ? [[`result ${name}`, fields(json(result, "output"))]] : []),
  ]);
}

function sdkMembers() {
  return read("../../../frontends/sdk/src/api.ts")
    .split(/^export (?:interface|type) /m)
    .slice(1)
    .map((body) => [`sdk ${/\w+/.exec(body)?.[0]}`, body.match(/(?<=^ {2}(readonly )?)\w+(?=[?:(])/gm) ?? []]);
}

function surface() {
  const flags = ({ options }) => options.flatMap(({ short, long }) => [short ?? [], long].flat());
  const groups = [
    ...everyCommand(buildProgram()).map((command) => [
      `command ${pathOf(command)}`,
      [...command.aliases(), ...flags(command)],
    ]),
    ...messages("method", methods),
    ...messages("notification", notifications),
    ...messages("request", serverRequests),
    ...sdkMembers(),
    ...configKeys(z.toJSONSchema(Config())).map((key) => [`config ${key}`, []]),
  ];
  return groups.map(([name, members]) => `${name}: ${[...new Set(members)].join(" ")}`.trim()).toSorted();
}

function promises(lines) {
  return lines.flatMap((line) => {
    const [name, members = ""] = line.split(/: ?/);
    return [
      name,
      ...members
        .split(" ")
        .filter(Boolean)
        .map((member) => `${name}: ${member}`),
    ];
  });
}

test("no flag, method, field, config key or SDK name has gone (scripts/test -u records new ones)", async () => {
  const lines = surface();
  const offered = new Set(promises(lines));
  expect(promises(read("surface.txt").trim().split("\n")).filter((each) => !offered.has(each))).toEqual([]);
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("surface.txt");
});

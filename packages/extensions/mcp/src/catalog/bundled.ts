import type { Entry, Variable } from "./entry.ts";

function entry(id: string, description: string, launch: string, variables: Variable[] = []): Entry {
  const [command = "", ...args] = launch.split(" ");
  return {
    id,
    source: "bundled",
    description,
    variables,
    launch: launch.startsWith("https:") ? { url: launch } : { command, args },
  };
}

export const BUNDLED: Entry[] = [
  entry("context7", "Looks up the documentation of libraries.", "npx -y @upstash/context7-mcp"),
  entry(
    "everything",
    "Shows each feature of MCP, for trying a client.",
    "npx -y @modelcontextprotocol/server-everything",
  ),
  entry("fetch", "Gets web pages as Markdown.", "uvx mcp-server-fetch"),
  entry(
    "filesystem",
    "Reads and writes the files in one folder.",
    "npx -y @modelcontextprotocol/server-filesystem {FOLDER}",
    [{ name: "FOLDER", description: "The folder that it may use.", isRequired: true, isSecret: false, use: "text" }],
  ),
  entry("git", "Reads and changes Git repositories.", "uvx mcp-server-git"),
  entry("github", "Issues, pull requests and code on GitHub.", "https://api.githubcopilot.com/mcp/", [
    { name: "GITHUB_TOKEN", description: "A personal access token.", isRequired: true, isSecret: true, use: "token" },
  ]),
  entry("memory", "Keeps facts in a graph on disk.", "npx -y @modelcontextprotocol/server-memory"),
  entry("playwright", "Drives a web browser.", "npx -y @playwright/mcp"),
  entry("sentry", "Errors and traces in Sentry. It needs a sign-in.", "https://mcp.sentry.dev/mcp"),
  entry("time", "Tells the time, and converts between zones.", "uvx mcp-server-time"),
];

// The debug protocol frames its messages as the language server protocol does.
export { StreamMessageReader } from "vscode-jsonrpc/node.js";

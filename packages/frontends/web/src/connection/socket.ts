import { type OpenTransport, serialised } from "@codex/app-server-client/browser";
import { parseJson, UserError } from "@codex/protocol";

/** The socket of the server that sent this page. The token is in the page's own query. */
export const pageSocket: OpenTransport = async (events) => {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/rpc${location.search}`);
  await new Promise((resolve, reject) => {
    socket.addEventListener("open", resolve);
    socket.addEventListener("close", () => reject(new UserError("The server cannot be reached.")));
  });
  socket.addEventListener("message", ({ data }) => events.message(parseJson(String(data))));
  socket.addEventListener("close", () => events.lost("The connection to the server was lost."));
  return {
    inProcess: false,
    send(message) {
      const text = serialised(message);
      // While it closes, the browser would drop the message and log an error. The close then fails each open request.
      if (socket.readyState === WebSocket.OPEN) socket.send(text);
    },
    close: async () => socket.close(),
  };
};

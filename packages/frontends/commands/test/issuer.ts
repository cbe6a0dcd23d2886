// A real OpenID Connect server, and a user who fills in its pages.
import { setTimeout as sleep } from "node:timers/promises";
import Provider from "oidc-provider";
import { onTestFinished, vi } from "vitest";
import { serve } from "./support.ts";

export async function startIssuer() {
  // It prints advice for production use.
  const spies = ["info", "warn"].map((level) => vi.spyOn(console, level).mockImplementation(() => {}));
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  const { server, url } = await serve();
  const provider = new Provider(url, {
    clients: [
      {
        client_id: "cli",
        application_type: "native",
        token_endpoint_auth_method: "none",
        redirect_uris: ["http://127.0.0.1/auth/callback"],
        grant_types: ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"],
      },
    ],
    features: { deviceFlow: { enabled: true } },
    claims: { openid: ["sub"], email: ["email"] },
    conformIdTokenClaims: false,
    cookies: { keys: ["test"] },
    rotateRefreshToken: true,
    findAccount: (_, id) => ({ accountId: id, claims: () => ({ sub: id, email: `${id}@example.com` }) }),
  });
  const issuer = {
    url,
    config: `oauth = { issuer = "${url}", client_id = "cli" }`,
    refreshes: 0,
    refreshDelayMs: 0,
    accepts: async (header) => Boolean(await provider.AccessToken.find(header.replace("Bearer ", ""))),
  };
  provider.use(async (context, next) => {
    await next();
    if (context.oidc?.route === "device_authorization") context.body.interval = 0.2;
    if (context.oidc?.params?.grant_type !== "refresh_token") return;
    issuer.refreshes += 1;
    await sleep(issuer.refreshDelayMs);
  });
  server.on("request", provider.callback());
  return issuer;
}

/** Follows redirects and submits each form, until a page has none. Returns that page. */
export async function actAsUser(start, { userCode = "", refuses = false } = {}) {
  const cookies = new Map();
  let [url, body] = [start, undefined];
  for (let step = 0; step < 20; step++) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response = await fetch(url, { redirect: "manual", headers, ...(body && { method: "POST", body }) });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    const page = await response.text();
    const location = response.headers.get("location");
    const action = /<form[^>]* action="([^"]+)"/.exec(page)?.[1];
    if (location) [url, body] = [new URL(location, url).href, undefined];
    else if (!action) return page;
    else if (refuses) url = `${url}/abort`;
    else {
      const hidden = [...page.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map((match) => match.slice(1));
      body = new URLSearchParams({ login: "user", password: "x", user_code: userCode, ...Object.fromEntries(hidden) });
      url = new URL(action, url).href;
    }
  }
  throw new Error("The issuer's pages do not end.");
}

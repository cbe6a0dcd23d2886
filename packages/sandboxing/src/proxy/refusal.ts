/** What the proxy tells a client in place of a connection. The message is one line of ASCII. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

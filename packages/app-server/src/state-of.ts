/** State that a family of handlers keeps for each owner, such as a connection. It is made on first use. */
export function stateOf<Owner extends object, State>(create: (owner: Owner) => State): (owner: Owner) => State {
  const states = new WeakMap<Owner, State>();
  return (owner) => {
    const state = states.get(owner) ?? create(owner);
    states.set(owner, state);
    return state;
  };
}

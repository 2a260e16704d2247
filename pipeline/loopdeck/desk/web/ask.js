// Requests to the desk's server. Each carries the page's own query, which says which of a deck's boards this is.

export const addressOf = (path, query = {}) => `${path}?${new URLSearchParams([...new URLSearchParams(location.search), ...Object.entries(query)])}`;

/** Of the deck's page, or with a `board` of the page that sets it. In an edition, the query also says which deck. */
export function deckAddress(query = {}) {
  const deck = new URLSearchParams(location.search).get("deck");
  return `/?${new URLSearchParams({ ...(deck && { deck }), ...query })}`;
}

/** A GET, or with a `body` a POST. A refusal is thrown, with the server's words. */
export async function request(path, { query, body } = {}) {
  const posting = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(addressOf(path, query), posting).catch(() => {
    throw new Error("the desk is not running, so nothing can be changed. All that was shown here is saved.");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export const ask = async (path, options) => (await request(path, options)).json();

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/** The server's messages are worded to follow "loopdeck:". One that starts with a name keeps its case. */
export const sentence = (text) => text.replace(/^[a-z](?=[a-z']* )/, (letter) => letter.toUpperCase()).replace(/\w$/, "$&.");

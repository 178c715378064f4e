// Asking the server, and following its state.

import { changed, link, receive } from "./store.js";

/** @import { Problem, Question } from "./types.js" */
/** @typedef {Record<string, string | number | boolean>} Query */

const RETRY_MS = 1000;

/** The server's reason for not doing something. */
export class Refusal extends Error {
  /** @param {{problems?: Problem[], question?: Question}} reason */
  constructor({ problems = [], question }) {
    super(question?.text ?? problems[0]?.message);
    this.problems = problems;
    this.question = question;
  }
}

/**
 * The address of something as it is in the state on show.
 * @param {string} path
 * @param {Query} query
 */
export function address(path, query = {}) {
  const seen = { session: link.state?.session ?? "", version: link.state?.version ?? 0 };
  const pairs = Object.entries({ ...query, ...seen }).map(([name, value]) => [name, String(value)]);
  return `${path}?${new URLSearchParams(pairs)}`;
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
export async function ask(url, options = {}) {
  const answer = await fetch(url, options);
  if (answer.status === 422) throw new Refusal(await answer.json());
  if (!answer.ok) throw new Error(`The preview could not do this (status ${answer.status}).`);
  return answer;
}

/**
 * Sends a PDF, or anything else as JSON.
 * @template Answer
 * @param {string} url
 * @param {object} content
 * @returns {Promise<Answer>}
 */
export async function post(url, content) {
  const [type, body] = content instanceof Blob ? ["pdf", content] : ["json", JSON.stringify(content)];
  const answer = await ask(url, { method: "POST", headers: { "Content-Type": `application/${type}` }, body });
  return answer.json();
}

/**
 * Gives a function that runs `work`, and once more afterwards however often it is called meanwhile.
 * @param {() => Promise<void>} work
 */
export function oneAtATime(work) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}

/** Never ends. A browser allows few connections to one server, so a hidden tab lets go of its own. */
export async function followState() {
  for (;;) {
    const waiting = new AbortController();
    const turned = new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { signal: waiting.signal });
    });
    const isIdle = document.hidden && link.state;
    await Promise.race(isIdle ? [turned] : [turned, nextState(waiting.signal)]);
    waiting.abort();
  }
}

/** @param {AbortSignal} signal */
async function nextState(signal) {
  try {
    const answer = await ask(link.isLost ? "/state" : address("/state"), { signal });
    receive(await answer.json());
  } catch {
    if (signal.aborted) return;
    link.isLost = true;
    changed();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** The game's datagram sockets, as WebSockets to the server that served the page, or to another node of its fleet. */

/** Datagrams that wait for the game, or bytes that wait for the network, beyond which more are lost as on UDP. */
const MAX_WAITING = 1024;
const MAX_UNSENT_BYTES = 64 * 1024;

/** @type {Map<number, {socket: WebSocket, inbox: Uint8Array[]}>} */
const sockets = new Map();
let lastId = 0;

/**
 * The page's policy names the nodes that there were when it was served. To reach a newer one it must be served again.
 * @param {SecurityPolicyViolationEvent} violation
 */
async function reloadIfAllowedNow({ blockedURI }) {
  if (blockedURI.startsWith("ws")) {
    const page = await fetch("/", { cache: "no-store" }).catch(() => null);
    const sources = page?.headers.get("Content-Security-Policy")?.split(/[ ;]/);
    if (sources?.includes(new URL(blockedURI).origin)) {
      location.reload();
    }
  }
}

addEventListener("securitypolicyviolation", reloadIfAllowedNow);

/**
 * @param {string} origin empty for the page's own
 * @param {string} path
 * @param {number} worker
 * @returns {number} an id, which stands for no socket if the browser refuses the address outright
 */
export function open(origin, path, worker) {
  let socket;
  try {
    socket = new WebSocket(`${(origin || location.origin).replace("http", "ws")}${path}/ws/${worker}`);
  } catch {
    return ++lastId; // as for plain HTTP from an HTTPS page; the game meets it as silence
  }
  /** @type {Uint8Array[]} */
  const inbox = [];
  socket.binaryType = "arraybuffer";
  socket.onmessage = (event) => inbox.length < MAX_WAITING && inbox.push(new Uint8Array(event.data));
  sockets.set(++lastId, { socket, inbox });
  return lastId;
}

/** @param {number} id */
export function close(id) {
  sockets.get(id)?.socket.close();
  sockets.delete(id);
}

/**
 * @param {number} id
 * @param {Uint8Array<ArrayBuffer>} datagram
 */
export function send(id, datagram) {
  const socket = sockets.get(id)?.socket;
  if (socket?.readyState === WebSocket.CONNECTING) {
    socket.onopen = () => socket.send(datagram);
  } else if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MAX_UNSENT_BYTES) {
    socket.send(datagram);
  }
}

/**
 * @param {number} id
 * @param {Uint8Array} buffer
 * @returns {number} the size of the datagram that is now in it, or 0
 */
export function receive(id, buffer) {
  const datagram = sockets.get(id)?.inbox.shift()?.subarray(0, buffer.length) ?? [];
  buffer.set(datagram);
  return datagram.length;
}

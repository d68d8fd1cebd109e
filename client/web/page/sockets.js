/** The game's datagram sockets, as WebSockets to the server that served the page. */

/** Datagrams that wait for the game, or bytes that wait for the network, beyond which more are lost as on UDP. */
const MAX_WAITING = 1024;
const MAX_UNSENT_BYTES = 64 * 1024;

/** @type {Map<number, {socket: WebSocket, inbox: Uint8Array[]}>} */
const sockets = new Map();
let lastId = 0;

/** @param {number} worker */
export function open(worker) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/${worker}`);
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

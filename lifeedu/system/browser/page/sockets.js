// A WebSocket that Python can poll. `system/sockets.py` says what each method does.

const MOST_UNREAD = 16_000_000; // Characters. It is more than all of a class's lessons and a seat's work.

export function connect(address) {
  const incoming = [];
  const waiting = []; // What was sent before the socket opened.
  let socket = null;
  let unread = 0;
  try {
    socket = new WebSocket(address);
    socket.onopen = () => waiting.splice(0).forEach((text) => socket.send(text));
    socket.onmessage = ({ data }) => {
      if (typeof data !== "string") return;
      incoming.push(data);
      // A hidden tab has no frames, so it takes nothing. Its next frame connects again, and catches up.
      if ((unread += data.length) > MOST_UNREAD) socket.close();
    };
  } catch {
    // The browser refuses some addresses at once, such as a plain one from a secure page.
  }
  return {
    hasEnded: () => !socket || socket.readyState >= WebSocket.CLOSING,
    send(text) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(text);
      else waiting.push(text);
    },
    take() {
      unread = 0;
      return incoming.splice(0);
    },
    close: () => socket?.close(),
  };
}

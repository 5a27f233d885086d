// A WebSocket that Python can poll. `system/sockets.py` says what each method does.

const UNREAD_MILLISECONDS = 15_000;

export function connect(address) {
  const incoming = [];
  const waiting = []; // What was sent before the socket opened.
  let socket = null;
  let takenAt = performance.now();
  try {
    socket = new WebSocket(address);
    socket.onopen = () => waiting.splice(0).forEach((text) => socket.send(text));
    socket.onmessage = ({ data }) => typeof data === "string" && incoming.push(data);
    // A hidden tab has no frames, so nothing is taken, though the browser still answers the hub's heartbeat.
    // Hanging up shows the pupil as away, and keeps messages from piling up. The next frame connects again.
    const watch = setInterval(() => {
      if (document.hidden && performance.now() - takenAt > UNREAD_MILLISECONDS) socket.close();
    }, UNREAD_MILLISECONDS / 3);
    socket.onclose = () => clearInterval(watch);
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
      takenAt = performance.now();
      return incoming.splice(0);
    },
    close: () => socket?.close(),
  };
}

// A WebSocket that Python can poll. `system/sockets.py` says what each method does.

export function connect(address) {
  const incoming = [];
  const waiting = []; // What was sent before the socket opened.
  let socket = null;
  try {
    socket = new WebSocket(address);
    socket.onopen = () => waiting.splice(0).forEach((text) => socket.send(text));
    socket.onmessage = ({ data }) => typeof data === "string" && incoming.push(data);
  } catch {
    // The browser refuses some addresses at once, such as a plain one from a secure page.
  }
  return {
    hasEnded: () => !socket || socket.readyState >= WebSocket.CLOSING,
    send(text) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(text);
      else waiting.push(text);
    },
    take: () => incoming.splice(0),
    close: () => socket?.close(),
  };
}

"""Just enough of an RTSP camera, on loopback: a login, and a second of H.264 over the same connection."""

import base64
import socketserver
import struct
import threading
import time
from contextlib import contextmanager, suppress
from http.client import parse_headers
from types import SimpleNamespace

from arsketch.video.ffmpeg import load_av

DESCRIPTION = "v=0\r\ns=camera\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n"


@contextmanager
def rtsp_camera(picture, login):
    """Yields its host and port, and a list that grows with each PLAY."""
    plays, av = [], load_av()

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            with suppress(OSError):
                while (line := self.rfile.readline()) and self.answer(line.split()[0], parse_headers(self.rfile)):
                    pass

        def answer(self, method, headers):
            allowed = headers["Authorization"] == "Basic " + base64.b64encode(login.encode()).decode()
            body = DESCRIPTION if allowed and method == b"DESCRIBE" else ""
            lines = [f"RTSP/1.0 {'200 OK' if allowed else '401 Unauthorized'}", f"CSeq: {headers['CSeq']}"]
            lines += ["Session: 1", f"Content-Length: {len(body)}", 'WWW-Authenticate: Basic realm="camera"']
            lines += ["Transport: RTP/AVP/TCP;unicast;interleaved=0-1"] * (method == b"SETUP")
            self.wfile.write("\r\n".join([*lines, "", body]).encode())
            if allowed and method == b"PLAY":
                plays.append(True)
                self.play()
                return False
            return True

        def play(self):
            def send(packet):
                self.wfile.write(struct.pack(">cBH", b"$", packet[1] == 200, len(packet)) + packet)

            with av.open(SimpleNamespace(write=send), "w", "rtp", {"packetsize": "1400"}) as output:
                video = output.add_stream("libx264", 30, {"tune": "zerolatency"})
                video.codec_context.height, video.codec_context.width = picture.shape[:2]
                for _ in range(30):
                    output.mux(video.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
                    time.sleep(0.005)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}", plays
        finally:
            server.shutdown()

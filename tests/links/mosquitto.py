"""A real Mosquitto on loopback, with a password, that a test can kill and start again."""

import getpass
import socket
import subprocess

from tests.support import free_port, program, until

USER, PASSWORD = "table", "s3cret-word"


class Mosquitto:
    def __init__(self, folder, *, tls=False):
        self.port = free_port()
        self.certificate = folder / "ca.crt"
        self._config, self._process = folder / "mosquitto.conf", None
        passwords = folder / "passwords"
        subprocess.run([program("mosquitto_passwd"), "-b", "-c", passwords, USER, PASSWORD], check=True)
        settings = [
            f"user {getpass.getuser()}",
            "set_tcp_nodelay true",
            f"listener {self.port} 127.0.0.1",
            "allow_anonymous false",
            f"password_file {passwords}",
        ]
        if tls:
            request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
            for what in (
                "-subj /CN=club -keyout ca.key -out ca.crt",  # a home-made authority, which states no key usage
                "-subj /CN=hall -keyout b.key -out b.crt -CA ca.crt -CAkey ca.key -addext subjectAltName=IP:127.0.0.1",
            ):
                subprocess.run([program("openssl"), *f"{request} {what}".split()], cwd=folder, check=True)
            settings += [f"certfile {folder / 'b.crt'}", f"keyfile {folder / 'b.key'}"]
        self._config.write_text("\n".join(settings) + "\n")
        self.address = f"{'mqtts' if tls else 'mqtt'}://{USER}:{PASSWORD}@127.0.0.1:{self.port}"

    def start(self):
        self._process = subprocess.Popen([program("mosquitto"), "-c", self._config], stderr=subprocess.DEVNULL)
        until(self._listens)

    def _listens(self):
        assert self._process.poll() is None, "Mosquitto did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self._process.kill()
        self._process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

"""What a builder chose: mat.json gives the slots, sensors and pins, and network.json holds the secrets.

Places are in millimetres from the middle of the mat. A card's long side runs along y, towards the players.
"""

FORMAT = 1
MAX_SLOTS = 12
SCAN_MS = 38  # 26 a second; three axes take up to 32 ms to convert
MAX_PER_SLOT = 16  # readings
SLOT_SIZE = (66, 96)
GPIO = tuple(range(23)) + (26, 27, 28)  # the others are not on the Pico's header
ADC_GPIO = (26, 27, 28)
FIRST_MULTIPLEXER = 0x70
MULTIPLEXER_CHANNELS = 8
MLX_FIRST_ADDRESSES = (0x0C, 0x10, 0x14, 0x18)  # by order code
MLX_ADDRESSES = 4  # of each order code, chosen by the pins A0 and A1
FURTHEST = 1000  # a slot from the middle of the mat
_MICROVOLTS_PER_MT = {"drv5055a1": 60_000, "ss49e": 9_240}  # at 3.3 V
_SWITCH_PINS = {"miss_button": 15, "safe_mode": 14}  # as the manual wires them
_I2C_PINS = {"sda": 4, "scl": 5}
_SELECT_PINS, _SIGNAL_PIN = [2, 3, 4, 5], 26
_ENABLE_PINS = [6, 7, 8, 9, 10, 11, 12, 13, 16, 17, 18, 19]
_I2C_CYCLE, _I2C_PORTS = 4, ((0, 1), (2, 3))  # the GP numbers take turns as SDA and SCL of the two ports
_LAYOUT = ("offsets", "axes", "depth")
_DEPTHS = (10, 30)
_MOST_MLX = 6  # under a slot
_LONGEST_TEXT = 128
_LONGEST_NAME = 16
_MQTT_PORT = 1883
_LAST_PORT = 65535
_OCTETS, _OCTET_DIGITS, _LAST_OCTET = 4, 3, 255  # of an IP address


class ConfigError(ValueError):
    """A setting that cannot work. The message is a sentence for the builder and never holds a password."""


class Sensor:
    """A kind of Hall sensor, where its copies lie under a slot, and which of their axes are read."""

    def __init__(self, name: str, offsets: list[tuple[int, int]], depth: float, axes: str = "z") -> None:
        self.name = name
        self.offsets = offsets  # from the slot's centre
        self.depth = depth  # below the card's steel
        self.axes = axes
        self.microvolts_per_mt = _MICROVOLTS_PER_MT.get(name, 0)
        self.analogue = self.microvolts_per_mt > 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sensor) and other.settings() == self.settings()

    def settings(self) -> dict[str, object]:
        """Its part of mat.json."""
        if self.analogue:
            return {"sensor": self.name}
        offsets = [list(offset) for offset in self.offsets]
        return {"sensor": self.name, "offsets": offsets, "axes": self.axes, "depth": self.depth}


_STAGGERED = [(-22, -36), (-22, 12), (0, -12), (0, 36), (22, -36), (22, 12)]
_GRID = [(x, y) for x in (-21, -7, 7, 21) for y in (-33, -11, 11, 33)]
RECOMMENDED = "two-sensor"
BUILDS = {
    RECOMMENDED: Sensor("mlx90393", [(0, -24), (0, 24)], 20, "xyz"),
    "six-sensor": Sensor("mlx90393", _STAGGERED, 15),
    "drv5055a1": Sensor("drv5055a1", _GRID, 1.5),
    "ss49e": Sensor("ss49e", _GRID, 1.5),
}
# What a config means when it names a sensor and says no more.
SENSORS = {sensor.name: sensor for build, sensor in BUILDS.items() if build != RECOMMENDED}


class Config:
    """The checked contents of mat.json.

    Sensors are numbered slot by slot, in the order of `Sensor.offsets`. A scan has a reading for each axis of each.
    """

    def __init__(self, settings: object) -> None:
        keys = ("format", "sensor", "offsets", "axes", "depth", "slots", "pins", "first_address")
        given = _table(settings, "mat.json", keys)
        _check_format(given)
        self.sensor = _sensor(given)
        self.places = _places(given.get("slots"))
        self.first_address = _whole(given.get("first_address", MLX_FIRST_ADDRESSES[0]), "first_address")
        if self.first_address not in MLX_FIRST_ADDRESSES:
            raise ConfigError('"first_address" must be 12, 16, 20 or 24, as the sensors\' order code says.')
        self.pins = _pins(given.get("pins"), self.sensor.analogue, len(self.places))  # name -> GPIO numbers
        self.positions = [(x + dx, y + dy) for x, y in self.places for dx, dy in self.sensor.offsets]
        self.slot_readings = len(self.sensor.offsets) * len(self.sensor.axes)
        self.readings = len(self.places) * self.slot_readings

    def label(self, sensor: int) -> str:
        """A sensor's name in traces and on the template: SLOT.INDEX."""
        slot, index = divmod(sensor, len(self.sensor.offsets))
        return f"{slot}.{index}"

    def planned(self, sensor: int) -> tuple[int, int]:
        """Where the manual wires one MLX90393: its channel, counted across multiplexers, and what A1 and A0 say."""
        each = len(self.sensor.offsets)
        return divmod(sensor, each if each <= MLX_ADDRESSES else _MOST_MLX // 2)


class Network:
    """The checked contents of network.json."""

    def __init__(self, settings: object) -> None:
        keys = ("format", "wifi", "wifi_password", "broker", "port", "user", "password", "name", "country")
        given = _table(settings, "network.json", keys)
        _check_format(given)
        self.wifi = _text(given, "wifi")
        self.wifi_password = _text(given, "wifi_password")
        self.broker = _text(given, "broker").strip()
        self.port = _whole(given.get("port", _MQTT_PORT), "port")
        self.user = _text(given, "user")
        self.password = _text(given, "password")
        self.name = _text(given, "name").strip() or "mat"
        self.country = _text(given, "country").strip().upper()
        if self.country and not (len(self.country) == 2 and _made_of(self.country, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", 2)):
            raise ConfigError('"country" must be two letters, such as BG or DE.')
        if not self.wifi:
            raise ConfigError('"wifi" must name the Wi-Fi network.')
        parts = self.broker.split(".")
        if len(parts) != _OCTETS or not all(map(_is_octet, parts)):
            raise ConfigError(
                '"broker" must be an address such as 192.168.1.20: looking up a name would stall the mat.'
            )
        if not 0 < self.port <= _LAST_PORT:
            raise ConfigError('"port" must be from 1 to 65535.')
        if self.password and not self.user:
            raise ConfigError('A broker\'s "password" needs a "user".')
        if not _made_of(self.name, "abcdefghijklmnopqrstuvwxyz0123456789-_", _LONGEST_NAME):
            raise ConfigError('"name" may have up to 16 small Latin letters, digits, - and _.')


def standard(slots: int = 6, build: str = RECOMMENDED) -> Config:
    """A mat of that many slots in two facing rows, wired as the manual shows."""
    columns, half_x, half_y = (slots + 1) // 2, SLOT_SIZE[0] // 2, SLOT_SIZE[1] // 2
    places = [[x * half_x, y * half_y] for x in range(1 - columns, columns, 2) for y in (-1, 1)]
    pins: dict[str, object] = dict(_SWITCH_PINS)
    if BUILDS[build].analogue:
        pins.update({"select": _SELECT_PINS, "enable": _ENABLE_PINS[:slots], "signal": _SIGNAL_PIN})
    else:
        pins.update(_I2C_PINS)
    return Config(dict(BUILDS[build].settings(), slots=places[:slots], pins=pins))


def _check_format(given: dict[str, object]) -> None:
    version = _whole(given.get("format", FORMAT), "format")
    if version != FORMAT:
        raise ConfigError(f"This is format {version}, and this version reads format {FORMAT}.")


def _table(value: object, name: str, keys: tuple[str, ...]) -> dict[str, object]:
    if not isinstance(value, dict):
        raise ConfigError(name + " must be a JSON object.")
    table = {str(key).strip().lower(): item for key, item in value.items()}
    if len(table) < len(value):
        raise ConfigError(name + " gives one setting twice.")
    for key in sorted(table):
        if key not in keys:
            raise ConfigError(f'{name} has no setting "{key}"; it has ' + ", ".join(keys) + ".")
    return table


def _text(given: dict[str, object], key: str) -> str:
    value = given.get(key, "")
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        raise ConfigError(f'"{key}" must be text in quotes, of {_LONGEST_TEXT} characters at most.')
    return value


def _made_of(text: str, letters: str, longest: int) -> bool:
    return 0 < len(text) <= longest and all(letter in letters for letter in text)


def _is_octet(text: str) -> bool:
    return _made_of(text, "0123456789", _OCTET_DIGITS) and int(text) <= _LAST_OCTET


def _whole(value: object, name: str) -> int:
    if isinstance(value, (int, float, str)) and not isinstance(value, bool):
        try:
            number = float(value)
            if number == int(number):
                return int(number)
        except (ValueError, OverflowError):
            pass
    raise ConfigError(f'"{name}" takes whole numbers.')


def _sensor(given: dict[str, object]) -> Sensor:
    name = str(given.get("sensor", "mlx90393")).strip().lower()
    if name not in SENSORS:
        raise ConfigError('"sensor" must be one of ' + ", ".join(sorted(SENSORS)) + ".")
    usual = SENSORS[name]
    layout = [key for key in _LAYOUT if key in given]
    if not layout:
        return usual
    if usual.analogue or len(layout) < len(_LAYOUT):
        raise ConfigError('"offsets", "axes" and "depth" go together, and only with the mlx90393.')
    axes, depth, offsets = str(given["axes"]).strip().lower(), _whole(given["depth"], "depth"), given["offsets"]
    if axes not in ("z", "xyz"):
        raise ConfigError('"axes" must be "xyz" or "z".')
    if not _DEPTHS[0] <= depth <= _DEPTHS[1]:
        raise ConfigError(f'"depth" must be from {_DEPTHS[0]} to {_DEPTHS[1]} millimetres.')
    fewest, most = (2, MLX_ADDRESSES) if axes == "xyz" else (_MOST_MLX, _MOST_MLX)
    if not isinstance(offsets, list) or not fewest <= len(offsets) <= most:
        raise ConfigError(f'"offsets" must list 2 to {MLX_ADDRESSES} sensors for "xyz", or {_MOST_MLX} for "z".')
    points = [_point(offset, f"Offset {index}", "offsets") for index, offset in enumerate(offsets)]
    if len(set(points)) < len(points) or any(2 * abs(mm) > size for at in points for mm, size in zip(at, SLOT_SIZE)):
        raise ConfigError('"offsets" must all differ, and lie within the slot.')
    return Sensor(name, points, depth, axes)


def _point(value: object, what: str, key: str) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise ConfigError(what + " must be [x, y] in millimetres.")
    return _whole(value[0], key), _whole(value[1], key)


def _places(slots: object) -> list[tuple[int, int]]:
    if not isinstance(slots, list) or not 1 <= len(slots) <= MAX_SLOTS:
        raise ConfigError(f'"slots" must list 1 to {MAX_SLOTS} places, each [x, y] in millimetres.')
    places: list[tuple[int, int]] = []
    for slot, place in enumerate(slots):
        x, y = _point(place, f"Slot {slot}", "slots")
        if max(abs(x), abs(y)) > FURTHEST:
            raise ConfigError(f"Slot {slot} lies more than a metre from the middle.")
        for other, (ox, oy) in enumerate(places):
            if abs(x - ox) < SLOT_SIZE[0] and abs(y - oy) < SLOT_SIZE[1]:
                raise ConfigError(f"Slots {other} and {slot} overlap: each takes {SLOT_SIZE[0]} x {SLOT_SIZE[1]} mm.")
        places.append((x, y))
    return places


def _pins(value: object, analogue: bool, slots: int) -> dict[str, list[int]]:
    needed = {"select": len(_SELECT_PINS), "enable": slots, "signal": 1} if analogue else {"sda": 1, "scl": 1}
    names = tuple(sorted(needed)) + ("miss_button", "safe_mode")
    given = _table(value, '"pins"', names)
    pins: dict[str, list[int]] = {}
    taken: list[int] = []
    for name in names:
        wired = given.get(name)
        if wired is None and name not in needed:
            continue
        numbers = [] if wired is None else wired if isinstance(wired, list) else [wired]
        if len(numbers) != needed.get(name, 1):
            raise ConfigError(f'"{name}" needs {needed.get(name, 1)} of the Pico\'s GP numbers.')
        pins[name] = [_whole(number, name) for number in numbers]
        for pin in pins[name]:
            if pin not in GPIO:
                raise ConfigError(f'"{name}" is on GP{pin}, but a Pico offers GP0 to GP22 and GP26 to GP28.')
            if pin in taken:
                raise ConfigError(f"GP{pin} is used twice.")
            taken.append(pin)
    if analogue and pins["signal"][0] not in ADC_GPIO:
        raise ConfigError('"signal" must be GP26, GP27 or GP28, which can measure a voltage.')
    if not analogue and (pins["sda"][0] % _I2C_CYCLE, pins["scl"][0] % _I2C_CYCLE) not in _I2C_PORTS:
        raise ConfigError('"sda" and "scl" must belong to one I2C port, such as GP4 and GP5, or GP6 and GP7.')
    return pins

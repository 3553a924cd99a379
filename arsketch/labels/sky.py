"""The categories that float when they are drawn above the rest of a picture."""

IN_THE_SKY = frozenset(
    (
        *("sun", "moon", "star", "planet", "earth", "cloud", "rain cloud", "rainbow", "lightning", "snowflake"),
        *("airplane", "helicopter", "blimp", "hot air balloon", "balloon", "kite", "parachute", "rocket"),
        *("space shuttle", "satellite", "flying saucer", "astronaut", "angel", "fairy", "ghost", "superhero", "heart"),
        *("flying bird", "seagull", "pigeon", "parrot", "bat", "bee", "butterfly", "dragonfly", "mosquito", "dragon"),
        *("fish", "shark", "whale", "dolphin", "jellyfish", "octopus", "seahorse", "sea turtle", "submarine"),
    )
)

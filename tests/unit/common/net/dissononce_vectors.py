"""Has dissononce, an independent Noise library, shake hands with itself, and prints every key and byte as JSON."""
import json
import random

from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.private import PrivateKey
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.extras.dh.dangerous.dh_nogen import NoGenDH
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState


def start(vector, side, prologue, rng):
    static, ephemeral = rng.randbytes(32), rng.randbytes(32)
    vector.update({f"{side}_prologue": prologue.hex(), f"{side}_static": static.hex(),
                   f"{side}_ephemeral": ephemeral.hex()})
    state = HandshakeState(SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash()),
                           NoGenDH(X25519DH(), PrivateKey(ephemeral)))
    state.initialize(XXHandshakePattern(), side == "init", prologue, s=X25519DH().generate_keypair(PrivateKey(static)))
    return state


def converse(rng):
    vector = {"messages": []}
    prologue = rng.randbytes(rng.randrange(20))
    sides = [start(vector, side, prologue, rng) for side in ("init", "resp")]
    for turn in range(8):
        payload = rng.randbytes(rng.randrange(200))
        if turn < 3:
            sent = bytearray()
            ciphers = sides[turn % 2].write_message(payload, sent)
            sides[1 - turn % 2].read_message(bytes(sent), bytearray())
        else:
            sent = ciphers[turn % 2].encrypt_with_ad(b"", payload)
        vector["messages"].append({"payload": payload.hex(), "ciphertext": sent.hex()})
    vector["handshake_hash"] = sides[0].symmetricstate.get_handshake_hash().hex()
    return vector


print(json.dumps({"vectors": [converse(random.Random(seed)) for seed in range(20)]}))

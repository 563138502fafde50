package io.bactrian.app.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.ledger.BusinessNumbers;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.apache.commons.lang3.RandomStringUtils;

/** Makes and checks passwords. The ledger has only their salted hashes. */
public final class Passwords {
    private static final int ROUNDS = 600_000;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** No password matches it, and checking one takes the usual time. So nobody can tell which names exist. */
    static final String OF_NOBODY = "pbkdf2-sha256:" + ROUNDS + ":00:00";

    private Passwords() {}

    /** With no letters that look alike. */
    public static String generate() {
        return RandomStringUtils.secure().next(16, "abcdefghjkmnpqrstuvwxyz23456789");
    }

    public static String randomToken() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    public static String hash(String password) {
        return hash(password, ROUNDS, randomToken());
    }

    public static boolean matches(String password, String stored) {
        String[] parts = stored.split(":", -1);
        return same(hash(password, Integer.parseInt(parts[1]), parts[2]), stored);
    }

    /** In a time that does not tell how much of it was right. */
    static boolean same(String given, String expected) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
    }

    private static String hash(String password, int rounds, String salt) {
        try {
            PBEKeySpec key = new PBEKeySpec(
                    BusinessNumbers.clean(password).toCharArray(),
                    HexFormat.of().parseHex(salt),
                    rounds,
                    256);
            byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(key)
                    .getEncoded();
            return "pbkdf2-sha256:" + rounds + ":" + salt + ":" + HexFormat.of().formatHex(hash);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}

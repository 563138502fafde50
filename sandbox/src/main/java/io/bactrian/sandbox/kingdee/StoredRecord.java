package io.bactrian.sandbox.kingdee;

import java.util.Map;

/**
 * A record as Kingdee holds it. {@code fields} has every other field of the form by its canonical key: a reference as
 * its number, a flag as "true" or "false", anything unset as empty text. A bill's number is its FBillNo, its name is empty, and its {@code useOrg} is its stock organisation, or else its sales organisation.
 */
public record StoredRecord(
        long id, String number, String name, String useOrg, String status, Map<String, String> fields) {}

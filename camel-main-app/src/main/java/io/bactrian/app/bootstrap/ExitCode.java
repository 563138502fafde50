package io.bactrian.app.bootstrap;

/** How a command ends. */
public enum ExitCode {
    DONE(0),
    /** Nothing is lost. */
    FAILED(1),
    /** The configuration or the usage is wrong. */
    WRONG(2),
    /** Done, but with new dead letters, differences or something held. */
    ATTENTION(3);

    private final int code;

    ExitCode(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }
}

package io.bactrian.app.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.TimeBasedRollingPolicy;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.util.FileSize;
import io.bactrian.ledger.FilePermissions;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.settings.SecretMasker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.TimeZone;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Nothing is logged to the screen. Commands that call out keep a file for each day, with secrets masked. */
public final class LogSetup extends ContextAwareBase implements Configurator {
    private static final int DAYS_KEPT = 30;

    @Override
    public ExecutionStatus configure(LoggerContext logback) {
        logback.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
        // It warns several times a second for as long as a broker is down.
        logback.getLogger("org.apache.kafka").setLevel(Level.ERROR);
        // It warns of each route in the short YAML notation.
        logback.getLogger("org.apache.camel.dsl.yaml").setLevel(Level.ERROR);
        logback.getLogger("io.bactrian").setLevel(Level.INFO);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /** @return the way to stop */
    static Runnable start(Path folder, ZoneId zone, SecretMasker secrets) {
        LoggerContext logback = (LoggerContext) LoggerFactory.getILoggerFactory();
        RollingFileAppender<ILoggingEvent> file = new RollingFileAppender<>() {
            @Override
            public void openFile(String name) throws IOException {
                super.openFile(name);
                FilePermissions.restrict(Path.of(name));
            }
        };
        file.setContext(logback);
        // Several processes write to it at once.
        file.setPrudent(true);
        TimeBasedRollingPolicy<ILoggingEvent> daily = new TimeBasedRollingPolicy<>();
        daily.setContext(logback);
        daily.setParent(file);
        daily.setFileNamePattern(
                folder + "/bactrian-%d{yyyy-MM-dd," + TimeZone.getTimeZone(zone).getID() + "}.log");
        daily.setMaxHistory(DAYS_KEPT);
        daily.setTotalSizeCap(FileSize.valueOf("1GB"));
        daily.setCleanHistoryOnStart(true);
        daily.start();
        file.setRollingPolicy(daily);
        file.setEncoder(maskingEncoder(logback, zone, secrets));
        file.start();
        FilePermissions.restrict(folder);
        FilePermissions.restrict(requireNonNull(folder.getParent()));
        logback.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(file);
        return () -> {
            logback.getLogger(Logger.ROOT_LOGGER_NAME).detachAppender(file);
            file.stop();
        };
    }

    /**
     * Turns a category on, for this listener alone: its records stay out of the file.
     *
     * @return the way to stop
     */
    public static Runnable listen(String category, Consumer<String> listener) {
        LoggerContext logback = (LoggerContext) LoggerFactory.getILoggerFactory();
        Logger logger = logback.getLogger(category);
        AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                listener.accept(event.getFormattedMessage());
            }
        };
        appender.setContext(logback);
        appender.start();
        logger.setAdditive(false);
        logger.addAppender(appender);
        logger.setLevel(Level.DEBUG);
        return () -> {
            logger.setLevel(Level.OFF);
            logger.detachAppender(appender);
        };
    }

    private static LayoutWrappingEncoder<ILoggingEvent> maskingEncoder(
            LoggerContext logback, ZoneId zone, SecretMasker secrets) {
        PatternLayout layout = new PatternLayout() {
            @Override
            public String doLayout(ILoggingEvent event) {
                return Times.print(event.getInstant(), zone) + secrets.mask(super.doLayout(event));
            }
        };
        layout.setContext(logback);
        layout.setPattern(" %-5level %logger{0}: %msg%n");
        layout.start();
        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setLayout(layout);
        encoder.setCharset(UTF_8);
        return encoder;
    }
}

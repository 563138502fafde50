package io.bactrian.connectors.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.connectors.AlertNotifier;
import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import jakarta.mail.AuthenticationFailedException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.component.mail.MailComponent;
import org.apache.camel.component.mail.MailConfiguration;
import org.apache.camel.component.mail.MailEndpoint;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Connections of {@code type: mail}: alerts by SMTP, through camel-mail. */
public final class MailConnector extends Connector {
    private static final SettingsSchema SETTINGS = ConfigSchema.CONNECTION
            .needs("host", "to")
            .and("port", "user", "password", "from")
            .choice("security", "tls", "starttls", "none");

    private static final int TLS_PORT = 465;

    public MailConnector() {
        super("mail", new ConfigSchema(List.of(SETTINGS), List.of(), List.of(), List.of()));
    }

    @Override
    public Duration defaultTimeout() {
        return AlertNotifier.TIMEOUT;
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        MailConfiguration mail = configuration(settings, context);
        return AlertNotifier.connection(50_000, text -> post(mail, text, context));
    }

    /** A password never travels in the clear unless the settings say so. */
    private static MailConfiguration configuration(Settings settings, ConnectionContext context) {
        int port = settings.integer("port", 1, 65_535, TLS_PORT);
        Optional<String> password =
                settings.find("password").map(given -> context.secrets().add(given.text()));
        String otherwise = password.isPresent() ? "starttls" : "none";
        String security = settings.find("security")
                .map(given -> given.oneOf("tls", "starttls", "none"))
                .orElse(port == TLS_PORT ? "tls" : otherwise);
        MailConfiguration mail = new MailConfiguration();
        mail.configureProtocol("smtp");
        mail.setHost(settings.require("host").text());
        mail.setPort(port);
        Optional<Settings> from = settings.find("from").or(() -> settings.find("user"));
        mail.setFrom(from.orElseGet(() -> settings.require("from")).text());
        mail.setTo(settings.require("to").items().stream().map(Settings::text).collect(Collectors.joining(",")));
        password.ifPresent(given -> {
            mail.setUsername(settings.require("user").text());
            mail.setPassword(given);
        });
        mail.setContentType("text/plain; charset=UTF-8");
        mail.setConnectionTimeout((int) context.timeout().toMillis());
        Properties smtp = new Properties();
        smtp.put("mail.smtp.ssl.enable", Boolean.toString(security.equals("tls")));
        smtp.put("mail.smtp.starttls.enable", Boolean.toString(security.equals("starttls")));
        smtp.put("mail.smtp.starttls.required", Boolean.toString(security.equals("starttls")));
        smtp.put("mail.smtp.ssl.checkserveridentity", "true");
        mail.setAdditionalJavaMailProperties(smtp);
        return mail;
    }

    private static void post(MailConfiguration settings, String text, ConnectionContext context) {
        MailConfiguration mail = settings.copy();
        mail.setSubject(StringUtils.abbreviate(text.lines().findFirst().orElse(""), 100));
        try (MailComponent component = new MailComponent(context.camel().get())) {
            MailEndpoint endpoint = new MailEndpoint("smtp://" + mail.getHost(), component, mail);
            Producer producer = endpoint.createProducer();
            Exchange exchange = endpoint.createExchange();
            exchange.setProperty(Exchange.CHARSET_NAME, UTF_8.name());
            exchange.getMessage().setBody(text);
            producer.process(exchange);
            if (exchange.getException() != null) {
                throw exchange.getException();
            }
        } catch (Exception e) {
            Message words = context.say(
                    "mail.mail-not-sent", ExceptionUtils.getRootCause(e).getMessage());
            throw ExceptionUtils.indexOfType(e, AuthenticationFailedException.class) >= 0
                    ? new FatalFailure(words)
                    : new TransientFailure(words);
        }
    }
}

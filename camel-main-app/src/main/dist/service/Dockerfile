# In the unpacked zip: docker build -f service/Dockerfile -t bactrian .
FROM eclipse-temurin:17-jre
COPY bactrian.jar /opt/bactrian/
COPY lib /opt/bactrian/lib
COPY bin /opt/bactrian/bin
# The first command prepares for faster starts.
RUN /opt/bactrian/bin/bactrian --version && useradd --system --uid 10001 bactrian
ENV PATH=/opt/bactrian/bin:$PATH
USER bactrian
WORKDIR /project
EXPOSE 8080 8081
ENTRYPOINT ["bactrian"]
CMD ["--env", "prod", "serve", "--host", "0.0.0.0", "--hook-host", "0.0.0.0"]

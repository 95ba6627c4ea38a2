"""`pressmark serve`: one role of a cluster."""

import asyncio

import click

from pressmark_server.cli.options import load_settings


@click.command()
@click.argument("role", type=click.Choice(["api", "worker", "parse"]))
@click.option("--listen", metavar="HOST:PORT", help="Where to serve; a worker serves only health checks.")
def serve(role: str, listen: str | None) -> None:
    """Run one role until SIGTERM, which lets running calls finish.

    Any number of each can run; the environment says where the stores are.
    """
    import structlog

    from pressmark_server.listening import run_until_stopped, server_certificates
    from pressmark_server.logs import configure_logging
    from pressmark_server.telemetry.metrics import serving_metrics
    from pressmark_server.telemetry.traces import sending_traces

    configure_logging()
    settings = load_settings(listen)
    if role == "api":
        server_certificates(settings, settings.listen)  # A mistake there is told before the model is loaded.
    if role == "parse":
        # Apart from the other roles, so that it loads neither the model's runtime nor the stores' clients.
        from pressmark_server.parse.remote import serve_parser

        running = serve_parser(settings, listen or settings.parse_target)
    else:
        from pressmark_server import roles

        running = roles.api(settings) if role == "api" else roles.worker(settings, listen or "127.0.0.1:0")

    async def run() -> None:
        async with running as address:
            structlog.get_logger().info("serving", role=role, address=address)
            await asyncio.Future()

    with serving_metrics(settings.metrics_listen), sending_traces(f"pressmark-{role}"):
        run_until_stopped(run())

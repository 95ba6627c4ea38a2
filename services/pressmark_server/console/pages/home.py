"""The console's address leads to the first page that the person may see."""

from aiohttp import web

from pressmark_server.console.visit import Visit, page

routes = web.RouteTableDef()


@routes.get("/")
@page
async def home(visit: Visit) -> web.Response:
    if visit.menu:
        raise web.HTTPFound(f"/{visit.menu[0]}")
    return visit.render("error", message=visit.words("error.no_pages"), detail="")

"""Every error of the API is JSON, with a code and a sentence."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse

from tables.web.errors import ErrorPage

PATH = "/api/"


class ApiError(Exception):
    def __init__(self, status: int, code: str, message: str, *, retry_after: int = 0) -> None:
        super().__init__(message)
        self.status, self.code, self.retry_after = status, code, retry_after

    def response(self) -> HttpResponse:
        response = JsonResponse({"code": self.code, "message": str(self)}, status=self.status)
        if self.retry_after:
            response["Retry-After"] = self.retry_after
        if self.status == HTTPStatus.UNAUTHORIZED:
            response["WWW-Authenticate"] = "Bearer"
        return response


def as_json(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that turns the site's error pages into JSON, at the API's addresses."""

    def middleware(request: HttpRequest) -> HttpResponse:
        page = get_response(request)
        if not (request.path_info.startswith(PATH) and isinstance(page, ErrorPage)):
            return page
        status = HTTPStatus(page.status_code)
        code = "too_large" if status == 413 else status.name.lower()  # Pythons differ on that name.
        response = ApiError(page.status_code, code, page.sentence).response()
        for header in ("Allow", "Retry-After", "Cache-Control"):
            if header in page:
                response[header] = page[header]
        return response

    return middleware

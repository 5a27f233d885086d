"""The system's clipboard."""

import pygame

from lifeedu.core.errors import LifeError


def read() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError) as error:
        raise LifeError("the clipboard holds no text that can be read") from error


def write(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        raise LifeError(f"the clipboard refused the text: {error}") from error

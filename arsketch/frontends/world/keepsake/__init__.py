"""A world as one web page that needs no network: each drawing beside its moving model."""

from arsketch.frontends.world.keepsake.page import check_page_path, write_page

__all__ = ["check_page_path", "write_page"]

"""export."""

from fastapi import APIRouter

router = APIRouter()

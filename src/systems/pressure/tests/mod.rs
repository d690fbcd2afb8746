mod jets;
mod vessels;
